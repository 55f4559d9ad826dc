"""The page that installs the pocket edition, or says why it cannot."""

import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.support.audit import audit
from tests.support.pocket import PATIENCE_MS, READY, StaticHost
from tests.support.screens import button, heading, link, reconnect

IPHONE = "Object.defineProperty(navigator, 'standalone', { value: %s })"
OFFER = """() => dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
  prompt: () => { window.prompted = true } }))"""
REGISTER = "if (isSecureContext) navigator.serviceWorker.register = async (_, options) => { %s }"
REPORT = "new BroadcastChannel('scorekeeper:/family/cards/').postMessage({ failed: '%s' }); "
NEVER = "await new Promise(() => {})"
UNSUPPORTED = "This browser cannot run the app"
BROWSERS = [
    ("delete Navigator.prototype.serviceWorker", UNSUPPORTED),
    ("delete window.WebAssembly", UNSUPPORTED),
    ("delete window.DecompressionStream", UNSUPPORTED),
    (REGISTER % "throw new TypeError('It takes the worker for a classic script')", UNSUPPORTED),
    (
        REGISTER % "options.type; throw new DOMException('Denied', 'SecurityError')",
        "The app could not be stored",
    ),
    (REGISTER % (REPORT % "storage" + NEVER), "The app could not be stored"),
    (REGISTER % (REPORT % "start" + NEVER), "The app could not start"),
]


@pytest.fixture
def host(pocket_site):
    with StaticHost(pocket_site, "/family/cards/") as host:
        yield host


def parts(host):
    return [name for name in host.asked if name.startswith("parts/")]


def identity(page):
    """What makes two manifests the same app, and whether the icons are there."""
    address = urljoin(page.url, page.locator("[rel=manifest]").get_attribute("href"))
    manifest = page.evaluate("async (url) => (await fetch(url)).json()", address)
    start = urljoin(address, manifest["start_url"])
    return {
        "id": urljoin(urljoin(start, "/"), manifest.get("id", start)),
        "start_url": start,
        "scope": urljoin(address, manifest["scope"]),
        "icons": [urljoin(address, icon["src"]) for icon in manifest["icons"]],
    }


def test_an_interrupted_download_carries_on_and_leads_to_the_linked_page(phone, host):
    page = phone(locale="de-AT")
    requests = []
    page.context.on("request", lambda request: requests.append(request.url))
    host.fails = lambda name: name.startswith("parts/") and len(parts(host)) >= 5
    page.goto(f"{host.url}?open=phases")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    link(page, "English").click()
    expect(heading(page, "The download has stopped")).to_be_visible()
    assert 0 < float(page.get_by_role("progressbar").get_attribute("value")) < 1
    expect(link(page, "Open the app")).to_be_hidden()
    audit(page)

    host.fails = lambda name: False
    reconnect(page)
    expect(heading(page, READY)).to_be_visible(timeout=PATIENCE_MS)
    assert page.evaluate("navigator.serviceWorker.controller.state") == "activated"
    # Only the few that were on their way at the break are fetched twice.
    assert len(parts(host)) - len(set(parts(host))) < 3
    stated = re.search(r"About (\d+) MB", page.content())
    assert (
        0 <= int(stated[1]) - sum(f.stat().st_size for f in host.folder.glob("parts/*")) / 1e6 < 2
    )
    audit(page)
    page.evaluate(OFFER)
    button(page, "Add to home screen").click()
    assert page.evaluate("window.prompted")

    link(page, "Open the app").click()
    expect(page).to_have_url(f"{host.url}phases")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    installed = identity(page)
    stranger = phone(service_workers="block", bypass_csp=True)
    stranger.goto(f"{host.url}index.html?data")
    assert identity(stranger) == installed
    assert installed["id"] == installed["scope"] == host.url
    assert all((host.folder / url.removeprefix(host.url)).is_file() for url in installed["icons"])

    # A hard reload goes past the worker, to the host's first page.
    page.goto(host.url)
    downloaded = parts(host)
    page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    # It speaks the app's language now, whatever the browser's.
    link(page, "Open the app").click()
    expect(link(page, "Keep score")).to_be_visible(timeout=PATIENCE_MS)
    assert parts(host) == downloaded

    host.fails = lambda name: True
    page.goto(f"{host.url}index.html#en")
    expect(heading(page, READY)).to_be_visible()
    link(page, "Licences").click()
    expect(page.locator("body")).to_contain_text("Mozilla Public License")
    assert any("/parts/" in url for url in requests), "The worker's requests should be seen too"
    assert [url for url in requests if not url.startswith(host.url)] == []


def test_an_iphone_is_asked_to_add_it_to_the_home_screen_before_anything_is_downloaded(phone, host):
    host.fails = lambda name: name == "worker.js"
    safari, added = phone(), phone()
    safari.add_init_script(IPHONE % "false")
    safari.add_init_script(REGISTER % f"window.registered = true; {NEVER}")
    safari.goto(host.url)
    expect(heading(safari, "First, add it to your home screen")).to_be_visible()
    audit(safari)
    assert not safari.evaluate("window.registered")
    button(safari, "Use it in the browser instead").click()
    expect(heading(safari, "Downloading the app")).to_be_visible()
    expect(safari.get_by_text("To keep your games safe")).to_be_visible()
    assert safari.evaluate("window.registered")

    added.add_init_script(IPHONE % "true")
    added.goto(host.url)
    expect(heading(added, "The download has stopped")).to_be_visible()
    expect(added.locator("[data-adding]:not([hidden])")).to_have_count(0)
    host.fails = lambda name: name.startswith("parts/")
    button(added, "Try again").click()
    expect(added.locator("[data-detail]:visible")).to_contain_text("did not arrive whole")


def test_a_browser_that_cannot_run_it_is_told_why(phone, host):
    context = phone().context
    for lack, words in BROWSERS:
        page = context.new_page()
        page.add_init_script(lack)
        page.goto(host.url)
        expect(heading(page, words)).to_be_visible()
    page.goto(host.url.replace("127.0.0.1", "table.test"))
    expect(heading(page, "This address is not secure")).to_be_visible()
    audit(page)

    page.goto(f"{host.url}index.html?data")
    expect(page.get_by_text("This browser holds no games.")).to_be_visible()
    expect(button(page, "Download your games")).to_be_hidden()
    assert page.evaluate("indexedDB.databases()") == []

    source = (host.folder / "index.html").read_text(encoding="utf-8")
    assert not re.search(r"=>|`|\?\.|\b(let|const)\b", re.search("(?s)<script>(.*?)</", source)[1])
    old = phone(locale="es")
    unknown = source.replace('type="module"', 'type="unknown"')
    old.route(host.url, lambda route: route.fulfill(body=unknown, content_type="text/html"))
    old.goto(host.url)
    expect(heading(old, "Este navegador no puede ejecutar la app")).to_be_visible()

    plain = phone(java_script_enabled=False)
    plain.goto(host.url)
    expect(plain.locator("noscript p:visible")).to_contain_text(["needs", "braucht", "necesita"])
    assert parts(host) == []
