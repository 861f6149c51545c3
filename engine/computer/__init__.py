"""Computer players know only their own seat's view."""
