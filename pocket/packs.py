"""Files as the worker downloads them: packed, gzipped, and cut into parts named by content."""

import gzip
import hashlib
import json
from itertools import groupby
from pathlib import Path
from typing import Any

PART_BYTES = 500_000


def fingerprint(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:20]


def pack(folder: Path) -> bytes:
    """The length of an index, the index, and each file. Unpacking it copies nothing."""
    files = sorted(filter(Path.is_file, folder.rglob("*")), key=lambda p: (p.parent, p.name))
    index = [
        (parent.relative_to(folder).as_posix(), [(file.name, file.stat().st_size) for file in held])
        for parent, held in groupby(files, lambda file: file.parent)
    ]
    head = json.dumps(index, separators=(",", ":")).encode()
    return b"".join([len(head).to_bytes(4), head, *map(Path.read_bytes, files)])


def write_parts(content: bytes, folder: Path, media_type: str) -> dict[str, Any]:
    """Returns a `Pack`, as pocket/worker/plan.d.ts has it."""
    zipped = gzip.compress(content, mtime=0)
    parts = [zipped[start : start + PART_BYTES] for start in range(0, len(zipped), PART_BYTES)]
    folder.mkdir(parents=True, exist_ok=True)
    for part in parts:
        (folder / f"{fingerprint(part)}.bin").write_bytes(part)
    names = [fingerprint(part) for part in parts]
    return {"name": fingerprint(content), "type": media_type, "size": len(zipped), "parts": names}
