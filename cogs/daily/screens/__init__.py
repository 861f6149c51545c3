"""These modules draw the daily deal."""
