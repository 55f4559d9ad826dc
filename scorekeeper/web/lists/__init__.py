"""Lists of phases."""
