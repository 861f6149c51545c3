"""A page that shows the simulated Discord. It draws what the bot sends, and knows no game."""
