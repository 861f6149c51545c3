"""A card night on Discord: `/tournament open`, its lobby, its start and its news."""
