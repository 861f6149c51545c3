"""The SQLite file. Nothing here imports discord."""
