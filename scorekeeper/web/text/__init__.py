"""The reader's language, and the words that every feature shares."""
