"""A game's log: reading it, and the one way to write to it."""
