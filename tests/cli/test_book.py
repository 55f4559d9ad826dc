"""The home book's link, which is for a terminal and for whoever asks."""

import os
import re
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from click.testing import CliRunner

from scorekeeper.cli import main
from tests.support.books import book_link, games_on, open_book
from tests.support.person import Person
from tests.support.terminals import scan

LINK = re.compile(r"http\S+/book/open/[\w-]+")


def printed(database_url, site="http://table.test"):
    options = ["--database-url", database_url, "--public-url", site]
    return CliRunner().invoke(main, ["book", *options], catch_exceptions=False).stdout


def test_one_scan_brings_everything_back_at_a_new_address(ana, person, database_url):
    open_book(ana, LINK.search(printed(database_url))[0])
    ana.start()
    ana.post("/book/link")
    output = printed(database_url, "http://moved.test")
    assert scan(output) == LINK.search(output)[0]
    assert "Guests join one game from its Invite screen." in output
    again = person(base_url="http://moved.test")
    assert games_on(again) == set()
    open_book(again, scan(output))
    assert games_on(again) == {ana.game}
    assert scan(printed(database_url, "https://a.test/x/")).startswith("https://a.test/x/book/")


def test_the_home_book_outlasts_its_last_phone(ana, person, database_url):
    link, other = LINK.search(printed(database_url))[0], person()
    open_book(ana, link)
    ana.start()
    ana.post("/" + book_link(other).split("/", 3)[3])
    new = person()
    open_book(new, link)
    assert "Delete game" in new.read(ana.game + "more")


def test_a_pipe_and_the_log_never_get_the_link(server):
    link = LINK.search(printed(server.database_url, server.url))[0]
    with Person(server.url) as ana:
        assert open_book(ana, link).url.path == "/"
    assert "run: scorekeeper book" in server.greeting
    assert scan(server.greeting) == server.url
    assert link.rsplit("/", 1)[1] not in server.greeting + server.stop() + server.log


@pytest.mark.parametrize("options", [[], ["--hide-book"]])
def test_a_terminal_gets_it_unless_it_is_to_be_hidden(database_url, options):
    ours, its = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "scorekeeper", "--host", "127.0.0.1", "--port", "0", *options]
    command += ["--database-url", database_url]
    with closing(os.fdopen(ours, encoding="utf-8")) as terminal:
        process, greeting = subprocess.Popen(command, stdout=its), ""
        os.close(its)
        try:
            while "Ctrl-C" not in greeting:
                greeting += terminal.readline()
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(20)
    site = re.search(r"http://127.0.0.1:\d+", greeting)[0]
    link = LINK.search(printed(database_url, site))[0]
    assert (scan(greeting), link in greeting) == ((site, False) if options else (link, True))
