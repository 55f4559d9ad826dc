"""Builds the pocket edition: `python -m pocket FOLDER`. docs/pocket.md describes it."""
