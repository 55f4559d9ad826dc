"""Playing with digital cards."""
