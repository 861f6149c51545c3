"""This package runs matches of every kind. Nothing here imports discord."""
