"""Runs casual tables and tournaments. Nothing here imports discord."""
