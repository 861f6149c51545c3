"""A tournament: its entrants, its tables and its phases."""
