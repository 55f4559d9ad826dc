"""The app's host inside one phone's browser. pocket/worker is the other half."""
