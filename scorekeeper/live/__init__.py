"""Who is watching which game, and how they hear that it changed."""
