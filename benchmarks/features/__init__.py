"""Every feature at a usual size and at ten times it: on both hosts, as a command and in Python.

``python -m benchmarks.features server python`` runs only those parts.
"""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ..stage import crowd, installation
from . import calls, commands, hosts
from .family import LARGE, USUAL, Times, family_of

PARTS = ("server", "pocket", "commands", "python")
SIZES = (USUAL, LARGE)


def main(parts: Sequence[str] = PARTS) -> None:
    if set(parts) - set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    times: dict[str, list[Times]] = defaultdict(list)
    site = tempfile.TemporaryDirectory()
    for size in SIZES:
        print(size, flush=True)
        if "python" in parts:
            times["python"].append(calls.timed(size))
        if set(parts) == {"python"}:
            continue
        with installation() as (app, url), tempfile.TemporaryDirectory() as folder:
            family = family_of(app, url, Path(folder), size)
            # It takes a copy of the database, while that holds only this family.
            if "pocket" in parts:
                times["pocket"].append(hosts.in_pocket(family, Path(site.name, "site")))
            crowd(app, size.others)
            if "server" in parts:
                times["server"].append(hosts.on_server(family))
            if "commands" in parts:
                times["commands"].append(commands.timed(family))
    site.cleanup()
    for together in (("server", "pocket"), ("commands",), ("python",)):
        if shown := {part: times[part] for part in together if part in parts}:
            _print_table(shown)


def _print_table(parts: dict[str, list[Times]]) -> None:
    """`first` is the first use at the usual size, which may have to import or compile."""
    print(f"\n{'Best ms':56}" + "".join(f"{part:>32}" for part in parts))
    print(" " * 56 + "   first   usual   large       ×" * len(parts))
    for name in dict.fromkeys(name for usual, _ in parts.values() for name in usual):
        cells = []
        for usual, large in parts.values():
            if name in usual:
                best = min(usual[name]), min(large[name])
                cells += [*map(_figure, (usual[name][0], *best)), f"{best[1] / best[0]:.1f}"]
            else:
                cells += ["-"] * 4
        print(f"{name:56}" + "".join(f"{cell:>8}" for cell in cells))


def _figure(ms: float) -> str:
    return f"{ms:,.{0 if ms >= 10 else 1 if ms >= 1 else 3}f}"
