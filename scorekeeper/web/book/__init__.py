"""Across games: history, records and files."""
