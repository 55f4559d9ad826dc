"""Keeping score: the board, the key pad and the sheet."""
