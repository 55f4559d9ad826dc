import subprocess
import sys

NAMES = ("pages", "table", "pocket", "features", "load", "stalls", "solver", "players", "kills")

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"The benchmarks are: {', '.join(NAMES)}")
    print(f"\n== {name}", flush=True)
    # Each in a process of its own, so that none inherits another's caches or garbage.
    subprocess.run(
        [sys.executable, "-c", f"from benchmarks.{name} import main; main()"], check=True
    )
