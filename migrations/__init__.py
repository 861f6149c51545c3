"""Numbered SQL files, applied in order. A released one is never edited."""
