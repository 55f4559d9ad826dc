"""What a book keeps across games: its history, records and lists."""
