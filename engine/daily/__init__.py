"""The daily deal: one deal a day for a whole server, and one try at it for each person."""
