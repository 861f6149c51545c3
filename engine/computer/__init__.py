"""Computer players. They know only their own seat's view."""
