"""Setting up a game, and agreeing its rules."""
