"""The connection to Discord, and the calls made on it."""
