"""From one build to another, whose migration renames Ben."""

import shutil

import pytest
from playwright.sync_api import expect

from pocket.site import build
from scorekeeper.store.schema import HEAD
from tests.support.checkout import ROOT
from tests.support.pocket import PATIENCE_MS, StaticHost, install, stop_worker
from tests.support.screens import button, heading, link, score_hand, start_game, tap_hand, total

pytestmark = pytest.mark.timeout(400)

MIGRATION = """
from alembic import op

revision, down_revision = "9999", "{head}"


def upgrade():
    op.execute("UPDATE events SET data = replace(data, 'Ben', 'Benny')")
    games = op.get_bind().exec_driver_sql("SELECT count(*) FROM games").scalar()
    if {broken} and games:
        raise RuntimeError("Only real games show this fault")
"""
NEW = "A newer release"
# The state that the next worker comes to rest in.
LOOK_FOR_UPDATE = """async () => {
  const registration = await (await navigator.serviceWorker.ready).update();
  const next = registration.installing ?? registration.waiting;
  while (next?.state === "installing") await new Promise((go) => (next.onstatechange = go));
  return next?.state;
}"""


def next_release(folder, broken=False):
    for name in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / name, folder / name)
    migration = folder / "scorekeeper/store/migrations/versions/9999_benny.py"
    migration.write_text(MIGRATION.format(head=HEAD, broken=broken))
    with (folder / "templates/core/footer.html").open("a") as footer:
        footer.write(f"<p>{NEW}</p>")
    build(folder / "site", folder)
    return folder / "site"


@pytest.fixture(scope="module")
def newer_site(pocket_site, tmp_path_factory):
    return next_release(tmp_path_factory.mktemp("newer"))


@pytest.fixture
def host(page, pocket_site):
    """The page is one hand into a game."""
    page.context.set_default_timeout(PATIENCE_MS)
    with StaticHost(pocket_site, "/phase10/") as host:
        install(page, host)
        start_game(page, address=f"{host.url}new")
        score_hand(page, "Ana", 15)
        host.asked.clear()
        yield host


def test_a_release_waits_for_the_game_to_end(page, host, newer_site):
    host.folder = newer_site
    assert page.evaluate(LOOK_FOR_UPDATE) == "installed"
    parts = [name for name in host.asked if name.startswith("parts/")]
    assert 0 < len(parts) < len(list(newer_site.glob("parts/*"))) / 4
    page.goto(host.url)
    page.get_by_role("link", name="Ana, Ben").click()
    page.wait_for_load_state()
    score_hand(page, "Ben", 60)
    expect(total(page, "Ben")).to_have_text("15")
    board = page.url
    link(page, "More").click()
    page.wait_for_load_state()
    button(page, "End the game here").click()
    expect(page.get_by_role("heading", name="wins!")).to_be_visible()

    page.goto(host.url)
    expect(page.get_by_text(NEW)).to_be_visible(timeout=PATIENCE_MS)
    page.goto(board)
    expect(heading(page, "Benny wins!")).to_be_visible()
    assert len(page.evaluate("caches.keys()")) == 2


def test_a_broken_release_is_refused_and_a_good_one_arrives_in_mid_game(
    page, host, newer_site, tmp_path
):
    host.folder = next_release(tmp_path, broken=True)
    assert page.evaluate(LOOK_FOR_UPDATE) == "redundant"
    stop_worker(page)
    page.reload()
    score_hand(page, "Ben", 60)

    host.folder = newer_site
    # The browser looks by itself too, and may still be refusing the broken one.
    assert "installed" in (page.evaluate(LOOK_FOR_UPDATE) for _ in range(2))
    board = page.url
    # This hand is still waiting when the app is closed.
    page.evaluate("() => void (window.fetch = () => Promise.reject())")
    tap_hand(page, "Ana", 5)
    # With no page of the old release open, the browser itself changes over.
    page.goto("about:blank")
    while not page.goto(host.url + "history") or not page.get_by_text(NEW).count():
        page.goto("about:blank")
        page.wait_for_timeout(200)
    page.goto(board)
    expect(page.get_by_text("Hand 3 saved")).to_be_visible(timeout=PATIENCE_MS)
    stop_worker(page)
    page.reload()
    expect(total(page, "Benny")).to_have_text("20")
    expect(total(page, "Ana")).to_have_text("60")
