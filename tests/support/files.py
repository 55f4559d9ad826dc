"""Opening files, as the Open page does."""

import json


def open_file(person, content, **fields):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return person.post("/open", files={"file": ("game.json", content)}, **fields)


def without_history(file):
    """A game file as 0.1.0 wrote it."""
    return {key: value for key, value in file.items() if key != "history"}
