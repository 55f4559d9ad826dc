"""The race on a TV."""
