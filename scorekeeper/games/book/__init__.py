"""What a device keeps across games: its history, records and lists."""
