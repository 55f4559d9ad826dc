"""The rules of Phase 10, on the standard library alone."""
