"""What a score sheet says about its game: the stakes, the verdict and the highlights."""
