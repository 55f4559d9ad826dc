"""The download is small, and nothing that the app can reach was cut from it."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from pocket import reach
from pocket.site import download_bytes
from tests.support.pocket import built_once, unzipped_pack

HERE = Path(__file__).parent
FIRST_RELEASE = HERE.parent / "fixtures" / "0.1.0"


def unpack(pack, folder):
    place = 4 + int.from_bytes(pack[:4])
    for parent, files in json.loads(pack[4:place]):
        (folder / parent).mkdir(parents=True, exist_ok=True)
        for name, size in files:
            (folder / parent / name).write_bytes(pack[place : place + size])
            place += size


@pytest.mark.thorough
def test_the_packs_alone_upgrade_old_games_and_answer_every_route(tmp_path_factory, tmp_path):
    site = built_once(tmp_path_factory)
    assert download_bytes(site) < 12_000_000
    (tmp_path / "stdlib.zip").write_bytes(unzipped_pack(site, "stdlib"))
    for name in ("libraries", "app"):
        unpack(unzipped_pack(site, name), tmp_path / "app")
    shutil.copytree(FIRST_RELEASE, tmp_path / "release")

    tour = json.loads(subprocess.check_output(["node", HERE / "tour.mjs", tmp_path]))

    statuses = tour["statuses"]
    assert [route for route, seen in statuses.items() if max(seen) >= 500] == []
    for page in ("board.sheet", "play.table", "story.story", "sheet_csv.spreadsheet"):
        assert 200 in statuses[f"GET {page}"]
    for name in ("cards.json", "digital.json"):
        original = json.loads((FIRST_RELEASE / name).read_bytes())
        assert tour["files"][name].keys() - original.keys() == {"colors", "history"}
        assert original.items() <= tour["files"][name].items()


def test_a_new_library_arrives_whole_with_the_spare_modules_that_it_imports(tmp_path):
    imports = {
        "sheets/__init__.py": [],
        "sheets/reader.py": ["xml.sax.parse"],
        "site.py": ["_pyrepl.main"],
        "_pyrepl/__init__.py": [],
        "xml/__init__.py": [],
        "xml/dom.py": [],
        "xml/sax.py": ["xmlrpc"],
        "xmlrpc.py": [],
    }
    for name in [*(f"{source}c" for source in imports), "sheets/blank.ods", "_pyrepl/keys.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "imports.json").write_text(json.dumps(imports))

    needed = reach.needed_files(tmp_path, reach.reached(tmp_path))

    assert {file.relative_to(tmp_path).as_posix() for file in needed} == {
        *("sheets/__init__.pyc", "sheets/blank.ods", "sheets/reader.pyc", "site.pyc"),
        *("xml/__init__.pyc", "xml/sax.pyc", "xmlrpc.pyc"),
    }
