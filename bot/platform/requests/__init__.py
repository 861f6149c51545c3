"""Answering commands, buttons and forms."""
