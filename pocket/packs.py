"""Files as the worker downloads them: packed, gzipped, and cut into parts named by content."""

import hashlib
import json
import zipfile
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any

import deflate

PART_BYTES = 500_000


def fingerprint(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:20]


def pack(folder: Path, files: list[Path]) -> bytes:
    """The length of an index, the index, and each file. Unpacking it copies nothing."""
    files = sorted(files, key=lambda p: (p.parent, p.name))
    index = [
        (parent.relative_to(folder).as_posix(), [(file.name, file.stat().st_size) for file in held])
        for parent, held in groupby(files, lambda file: file.parent)
    ]
    head = json.dumps(index, separators=(",", ":")).encode()
    return b"".join([len(head).to_bytes(4), head, *map(Path.read_bytes, files)])


def zipped(folder: Path, files: list[Path]) -> bytes:
    """As Pyodide takes its standard library. Not compressed, or each start would pay for that."""
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        for file in files:
            archive.writestr(
                zipfile.ZipInfo(file.relative_to(folder).as_posix()), file.read_bytes()
            )
    return content.getvalue()


def write_parts(content: bytes, folder: Path, media_type: str) -> dict[str, Any]:
    """Returns a `Pack`, as pocket/worker/plan.d.ts has it."""
    # Smaller than the best that zlib makes, and quicker.
    small = bytes(deflate.gzip_compress(content, 10))
    parts = [small[start : start + PART_BYTES] for start in range(0, len(small), PART_BYTES)]
    folder.mkdir(parents=True, exist_ok=True)
    for part in parts:
        (folder / f"{fingerprint(part)}.bin").write_bytes(part)
    names = [fingerprint(part) for part in parts]
    return {"name": fingerprint(content), "type": media_type, "size": len(small), "parts": names}
