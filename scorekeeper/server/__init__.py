"""The app's host for many phones: threads, the ASGI shell, the data folder and the network."""
