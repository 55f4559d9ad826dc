import sys
from importlib import import_module

NAMES = ("pages", "routes", "commands", "records", "load", "solver", "players", "kills")

for name in sys.argv[1:] or NAMES:
    if name not in NAMES:
        sys.exit(f"The benchmarks are: {', '.join(NAMES)}")
    print(f"\n== {name}", flush=True)
    sys.argv[1:] = []
    import_module(f"benchmarks.{name}").main()
