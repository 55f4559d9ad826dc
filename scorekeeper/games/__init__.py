"""Use cases. This is the only layer that commits."""
