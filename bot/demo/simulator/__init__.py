"""A Discord on loopback, made from its documentation. It knows nothing of the game."""
