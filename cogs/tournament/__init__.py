"""The cogs of a tournament."""
