"""Keeps everything in one SQLite file. Nothing here imports discord."""
