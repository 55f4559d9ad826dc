"""The Flask app: one blueprint for each feature."""
