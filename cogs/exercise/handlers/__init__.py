"""These cogs answer the exercise's commands and buttons."""
