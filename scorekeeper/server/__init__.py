"""Running the app: the ASGI shell, the data folder and the address on the home network."""
