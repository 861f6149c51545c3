"""Shows the simulated Discord in a browser. It draws what the bot sends, and knows no game."""
