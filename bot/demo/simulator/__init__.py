"""Simulates Discord on loopback, following its documentation. It knows nothing of the game."""
