"""A camera pointed at a terminal."""

import re
import shutil
import subprocess

from tests.support.databases import need

# The brightness of text and of its background.
DARK, LIGHT = (220, 20), (20, 250)
PALETTE = {"16": 0, "231": 255}
INKED_HALVES = {"▀": (1, 0), "▄": (0, 1), "█": (1, 1)}
CELL = 4  # pixels across a character, which is twice as tall


def scan(output, theme=DARK):
    """What zbar reads in a picture of this output. Letters are left blank."""
    zbar = need(shutil.which("zbarimg"), "Reading QR codes needs zbarimg (apt install zbar-tools).")
    rows = []
    ink, paper = theme
    for line in output.splitlines():
        halves = [], []
        for code, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                for half, inked in zip(halves, INKED_HALVES.get(character, (0, 0)), strict=True):
                    half.append(ink if inked else paper)
            elif code.startswith("38;5;"):
                ink = PALETTE[code[5:]]
            elif code.startswith("48;5;"):
                paper = PALETTE[code[5:]]
            else:
                ink, paper = {"0": theme}[code]
        rows += halves
    width = max(map(len, rows))
    pixels = b"".join(
        bytes(shade for shade in row + [theme[1]] * (width - len(row)) for _ in range(CELL)) * CELL
        for row in rows
    )
    picture = f"P5 {width * CELL} {len(rows) * CELL} 255\n".encode() + pixels
    command = [zbar, "--quiet", "--raw", "--nodbus", "pgm:-"]
    seen = subprocess.run(command, input=picture, capture_output=True, check=False)
    return seen.stdout.decode().strip()
