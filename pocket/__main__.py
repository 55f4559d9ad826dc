import sys
from pathlib import Path

from .site import build

folder = Path(sys.argv[1])
download = build(folder)
print(f"Wrote {folder}. A phone downloads {download / 1e6:.1f} MB of it.")
