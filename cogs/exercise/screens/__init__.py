"""These modules draw the exercise's screens, without calling Discord or the database."""
