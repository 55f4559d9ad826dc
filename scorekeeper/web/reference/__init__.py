"""Phases, card values and answers."""
