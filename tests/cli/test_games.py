import re

from click.testing import CliRunner

from scorekeeper.cli import main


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
