"""Writing on the score sheet of a game with real cards."""
