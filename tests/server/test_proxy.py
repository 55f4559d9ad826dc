"""Which proxies are believed, and the recipe in docs/hosting.md on a real nginx."""

import re
import shutil
import ssl
import subprocess
import time

import httpx
import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from scorekeeper.cli.proxies import trusted_proxies
from scorekeeper.web.core.limits import MAX_FORM_BYTES
from tests.support.checkout import ROOT
from tests.support.databases import need
from tests.support.person import Person
from tests.support.servers import Server, spare_port, watching

RECIPE = ROOT / "docs" / "hosting.md"


@pytest.fixture
def site(database_url, tmp_path, request):
    """Its parameter is the path that the app is under, and what follows the port in proxy_pass."""
    root, passed_as = getattr(request, "param", ("", ""))
    nginx = need(shutil.which("nginx"), "The proxy test needs nginx and openssl on PATH.")
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    subprocess.run(
        [
            *[
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "ec",
                "-pkeyopt",
                "ec_paramgen_curve:P-256",
                "-nodes",
                "-days",
                "1",
            ],
            *("-subj", "/CN=table", "-addext", "subjectAltName=IP:127.0.0.1"),
            *("-keyout", key, "-out", certificate),
        ],
        check=True,
        capture_output=True,
    )
    port = spare_port()
    url = f"https://127.0.0.1:{port}{root}"
    options = ["--public-url", url] if root else []
    # With --public-url, the greeting does not say which port was free.
    with Server(database_url, *options, port=spare_port() if root else 0) as server:
        recipe = re.search(r"(?s)```nginx\n(.*?)```", RECIPE.read_text(encoding="utf-8"))[1]
        for written, here in (
            ("listen 443", f"listen 127.0.0.1:{port}"),
            ("/etc/ssl/cards/fullchain.pem", certificate),
            ("/etc/ssl/cards/privkey.pem", key),
            ("127.0.0.1:8010", f"127.0.0.1:{server.port}{passed_as}"),
            ("location /", f"location {root}/"),
        ):
            assert written in recipe
            recipe = recipe.replace(written, str(here))
        folders = "".join(
            f"{kind}_temp_path {tmp_path};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        settings = f"daemon off; master_process off; pid {tmp_path}/pid; events {{}}"
        (tmp_path / "nginx.conf").write_text(f"{settings} http {{ {folders} {recipe} }}")
        with subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as proxy:
            while not (tmp_path / "pid").exists():
                assert proxy.poll() is None
                time.sleep(0.02)
            yield url, ssl.create_default_context(cafile=certificate)
            proxy.terminate()


@pytest.mark.parametrize(
    "site",
    [("", ""), ("/phase10", ""), ("/li", "/")],
    ids=["at the root", "under a path", "under a path that is taken off"],
    indirect=True,
)
def test_streams_cookies_and_links_work_through_the_proxy(site):
    url, trust = site
    with Person(url, verify=trust) as ana:
        assert "Secure" in ana.get("/new").headers["Set-Cookie"]
        assert 'rel="manifest"' in ana.start().text
        assert ana.link("join").startswith(f"{url}/join/")
        with watching(ana) as news:
            news("Hand 1")
            ana.score("m0 x50")
            news("Hand 1 saved")
        assert "Ana" in ana.read(url)
        assert ana.get("/lists").is_success
        # Larger than any form may be.
        file = ana.get("game.json").content + b" " * 2 * MAX_FORM_BYTES
    with Person(url, verify=trust) as ben:
        assert ben.post("/open", files={"file": ("game.json", file)}).is_success
        assert [seat["name"] for seat in ben.seats()] == ["Ana", "Ben"]


def test_limits_count_each_client_and_not_the_proxy_or_a_claimed_address(site):
    url, trust = site

    def client(address):
        return Person(url, transport=httpx.HTTPTransport(verify=trust, local_address=address))

    with client("127.0.0.2") as guesser, client("127.0.0.3") as neighbor:
        statuses = [
            guesser.post("/join", {"X-Forwarded-For": f"10.0.0.{n}"}, code="AAAAAAA").status_code
            for n in range(21)
        ]
        assert statuses == [422] * 20 + [429]
        assert neighbor.post("/join", code="AAAAAAA").status_code == 422


@pytest.mark.parametrize(
    ("given", "believed"),
    [
        ((), [1]),
        (("127.0.0.1/8",), [1, 2, 3]),
        (("localhost, 127.0.0.3",), [1, 3]),
        (("127.0.0.2", "127.0.0.3"), [2, 3]),
    ],
)
def test_forwarded_headers_are_believed_only_from_a_trusted_proxy(database_url, given, believed):
    def is_believed(last):
        transport = httpx.HTTPTransport(local_address=f"127.0.0.{last}")
        with Person(server.url, transport=transport, headers={"X-Forwarded-Proto": "https"}) as ana:
            return "Secure" in ana.get("/new").headers["Set-Cookie"]

    with Server(database_url, *(f"--trusted-proxy={each}" for each in given)) as server:
        assert list(filter(is_believed, (1, 2, 3))) == believed


def test_only_a_server_on_loopback_trusts_a_proxy_unasked():
    hosts = ["127.0.0.1", "::1", "localhost", "0.0.0.0", "::", "", "192.168.1.9", "table.test"]
    assert [host for host in hosts if trusted_proxies((), host)] == hosts[:3]


@pytest.mark.parametrize("word", ["nginx", "127.0.0.1:80", "10.0.0.0/33"])
def test_a_proxy_that_cannot_be_read_is_refused(word):
    # The bad --port that follows keeps a server from starting, should this be let through.
    result = CliRunner().invoke(main, ["--trusted-proxy", f"localhost,{word}", "--port", "none"])
    assert result.exit_code == 2
    assert f"'{word}' is not localhost, an address" in result.stderr


@pytest.mark.parametrize("path", ["/a/../b", "//a", "/a;b", "/a%3Fb", "/a?b", "/a#b", "/%ff"])
def test_a_path_that_would_not_reach_the_server_as_written_is_refused(path):
    result = CliRunner().invoke(main, ["--public-url", f"http://table.test{path}", "--port", "no"])
    assert result.exit_code == 2
    assert "Invalid value for '--public-url'" in result.stderr
