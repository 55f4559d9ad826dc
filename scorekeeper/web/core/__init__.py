"""What every feature stands on: identity, access, limits, responses and static files."""
