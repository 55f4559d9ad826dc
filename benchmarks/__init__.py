"""Run them all with ``python -m benchmarks``, or name some. docs/speed.md has the results."""
