"""A season is a match that nobody plays in. It waits for its end, and announces it once."""
