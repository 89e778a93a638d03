"""The rules of the games: no I/O, no clock, no global randomness, nothing from the server."""
