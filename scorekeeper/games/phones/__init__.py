"""Which phones are in which games."""
