"""An unofficial Phase 10 companion."""
