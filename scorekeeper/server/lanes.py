"""Which threads run a request, so that one table's slow request never holds up another's tap."""

import re
from concurrent.futures import Executor, ThreadPoolExecutor

THREADS = 10

# Each can take seconds. More threads would only share out the GIL, and leave none for taps.
_FILES = ("/open", "/open/copies", "/everything.json", "/spreadsheet")
_ONE_AT_A_TIME = (*_FILES, "/phases/one", "/lists/random")
# It can replay a file's moves, as opening that did.
_CHOOSING_A_COPY = re.compile(r"/g/[\w-]+/copy")
# So can the hard player's marks on a hand.
_MARKS = re.compile(r"/g/[\w-]+/hands/\d+/marks")
_ENTRY = re.compile(r"/g/[\w-]+/entries")
# These pages grow with their game.
_LONG_PAGE = re.compile(r"/g/[\w-]+/(sheet|changes|story|print|hands/\d+)")


class Lanes:
    def __init__(self, update_threads: int) -> None:
        self._usual = ThreadPoolExecutor(THREADS)
        self._slow = {path: ThreadPoolExecutor(1) for path in _ONE_AT_A_TIME}
        self._marks = ThreadPoolExecutor(1)
        self._updates = ThreadPoolExecutor(update_threads)
        self._long_updates = ThreadPoolExecutor(1)
        # One thread means SQLite, which takes one writer at a time. More would only fight for the
        # GIL, and sleep in its busy handler, which lets newcomers go first.
        self._entries = self._updates if update_threads == 1 else self._usual

    def for_request(self, path: str, body: bytes) -> Executor:
        if _ENTRY.fullmatch(path):
            return self._entries
        if _CHOOSING_A_COPY.fullmatch(path):
            return self._slow["/open"]
        if _MARKS.fullmatch(path):
            return self._marks
        # The form that opens a file is quick, and only the file is slow.
        quick = path in ("/open", "/spreadsheet") and not body
        return self._usual if quick else self._slow.get(path, self._usual)

    def for_update(self, path: str) -> Executor:
        if _MARKS.fullmatch(path):
            return self._marks
        return self._long_updates if _LONG_PAGE.fullmatch(path) else self._updates
