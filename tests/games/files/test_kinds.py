import io
import zipfile

import pytest

from scorekeeper.games.files.kinds import Kind, kind_of
from scorekeeper.rules.errors import RuleError

GAME = '{"format": 1, "players": ["games", "Zoë"], "hands": [{"games": {"points": 5'


def zipped(*names):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in names:
            archive.writestr(name, "<x/>")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        *((GAME.encode(each), Kind.GAME) for each in ("utf-8-sig", "utf-16-be", "cp1252")),
        (b'\n{"format": 1, "games": [{"format": 1}]}', Kind.BOOK),
        (b"SQLite format 3\0\x10\0", Kind.BACKUP),
        (zipped("[Content_Types].xml", "xl/workbook.xml"), Kind.WORKBOOK),
        ("Datum;Zoë;Ben".encode("cp1252"), Kind.SEPARATED),
        ("Fecha\tZoë\tBen".encode("utf-16"), Kind.SEPARATED),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_a_file_is_known_by_its_bytes_even_when_it_is_cut_short(content, kind):
    assert kind_of(content) is kind


OTHERS = {
    "pdf": b"%PDF-1.7\n1 0 obj, x",
    "photo": b"\xff\xd8\xff\xe0\0\x10JFIF\0,",
    "xls": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "ods": zipped("mimetype", "content.xml"),
    "docx": zipped("word/document.xml"),
    "json": b'{"name": "left-pad", "version": 1}',
    "list": b"[1, 2]",
    "page": b"<html>a, b</html>",
    "prose": b"Buy milk",
}


@pytest.mark.parametrize("name", OTHERS)
def test_any_other_file_is_told_which_are_wanted(name):
    with pytest.raises(RuleError, match=r"cannot be opened.*CSV.*xlsx"):
        kind_of(OTHERS[name])
