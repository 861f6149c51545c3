"""A casual game on Discord: `/table`, its lobby, its board and its results."""
