"""This package holds everything about Discord that knows nothing of a kind of play."""
