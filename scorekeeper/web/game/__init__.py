"""What any game has around it: its menu, and the ways to join it."""
