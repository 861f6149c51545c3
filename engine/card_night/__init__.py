"""A card night has one sheet, the bot as referee, and a new table for every set."""
