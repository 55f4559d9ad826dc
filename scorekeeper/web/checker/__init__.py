"""Check my hand."""
