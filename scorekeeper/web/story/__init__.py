"""The story of a game, and its sheet on paper."""
