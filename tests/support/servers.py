"""The real command, serving on loopback."""

import re
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager

import pytest

from tests.support.person import STREAM


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


class Server:
    def __init__(
        self, database_url, *options, port=0, command=(sys.executable, "-m", "scorekeeper"), **popen
    ):
        self.database_url = database_url
        self._popen = popen
        self.command = [*command, "--host", "127.0.0.1", "--database-url", database_url, *options]
        self.port = port
        self.process = None
        self._log = tempfile.TemporaryFile("w+")  # noqa: SIM115

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        self._log.seek(0)
        return self._log.read()

    def start(self):
        return self.launch().ready()

    def launch(self):
        """On a free port the first time, and on the same port after that."""
        self.process = subprocess.Popen(
            [*self.command, "--port", str(self.port)],
            stdout=subprocess.PIPE,
            stderr=self._log,
            encoding="utf-8",
            **self._popen,
        )
        return self

    def ready(self):
        self.greeting = ""
        for line in self.process.stdout:
            self.greeting += line
            if "Ctrl-C" in line:
                break
        assert "Ctrl-C" in self.greeting, self.log
        if found := re.search(r"http://127.0.0.1:(\d+)", self.greeting):
            self.port = int(found[1])
        return self

    def stop(self, how=signal.SIGINT):
        if self.process.poll() is None:
            self.process.send_signal(how)
        return "" if self.process.stdout.closed else self.process.communicate(timeout=20)[0]

    def kill(self):
        self.stop(signal.SIGKILL)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()
        self._log.close()


@contextmanager
def watching(person, page=""):
    """Holds a page's stream open, and yields a function that reads on until some words arrive."""
    with person.http.stream("GET", person.path(page), headers=STREAM) as stream:
        lines = stream.iter_lines()

        def news(words):
            for line in lines:
                assert line != "event: heartbeat", f"“{words}” never came"
                if words in line:
                    return
            raise AssertionError("The stream ended")

        yield news


@pytest.fixture
def server(database_url):
    with Server(database_url) as server:
        yield server
