"""Spreadsheets: past results with a row for each game, and the app's own CSV of one game.

Their libraries are slow to import, so only the views and commands that read one import these.
"""

MAX_SPREADSHEET_BYTES = 2_000_000
MAX_GAMES = 5000
