"""In an exercise each table learns its own sheet, and players then change tables in silence."""
