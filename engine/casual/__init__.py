"""A casual game is one table in a channel, and its host deals."""
