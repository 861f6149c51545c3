"""The exercise's commands and buttons."""
