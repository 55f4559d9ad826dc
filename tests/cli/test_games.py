import re

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from tests.support.terminals import scan


def test_the_listed_host_link_gives_a_lost_game_back(ana, person, tmp_path):
    ana.start("Zoë", "Ben")
    ana.score("m0 x50")
    options = ["--data-dir", str(tmp_path), "--public-url", "http://table.test"]
    listing = CliRunner().invoke(main, ["games", *options]).stdout
    assert "Zoë, Ben  (playing, hands: 1)" in listing
    new_phone = person()
    new_phone.get(re.search(r"host +(\S+)", listing)[1])
    assert new_phone.rows() == ana.rows()
    assert "Delete game" in new_phone.read("more")


def test_the_qr_code_is_the_chosen_games_host_link_at_the_given_host(ana, tmp_path):
    ana.start("Ana", "Ben")
    ana.start("Cy", "Di")
    command = ["games", "--data-dir", str(tmp_path), "--host", "::1", "--port", "9000"]
    for options, place in (([], 0), (["--qr", "2"], 1)):
        listing = CliRunner().invoke(main, [*command, *options]).stdout
        link = re.findall(r"host +(\S+)", listing)[place]
        assert link.startswith("http://[::1]:9000/host/")
        assert scan(listing) == link
    assert "the list ends at 2" in CliRunner().invoke(main, [*command, "--qr", "3"]).stderr


def test_links_are_under_the_public_urls_path(ana, tmp_path):
    ana.start()
    options = ["--data-dir", str(tmp_path), "--public-url", "https://table.test/año%20nuevo/"]
    listing = CliRunner().invoke(main, ["games", *options]).stdout
    assert scan(listing).startswith("https://table.test/a%C3%B1o%20nuevo/host/")


@pytest.mark.parametrize(
    ("option", "value", "advice"),
    [
        ("--public-url", "http://[cards", "give a scheme and a host"),
        ("--public-url", "http://cards.test:80x", "give a scheme and a host"),
        ("--public-url", "http://my laptop:8010", "give a scheme and a host"),
        ("--database-url", "postgresql://127.0.0.1:x/games", "should look like"),
        ("--database-url", "sqlite://", "should look like"),
        ("--database-url", " sqlite:///typo ", "typo. Give the --data-dir"),
    ],
)
def test_a_mistyped_address_gets_advice(option, value, advice):
    assert advice in CliRunner().invoke(main, ["games", option, value]).output
