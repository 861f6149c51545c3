"""A casual game: one table in a channel, which its host deals."""
