"""One table on Discord, for every kind of play: its board, the hands, and playing a card."""
