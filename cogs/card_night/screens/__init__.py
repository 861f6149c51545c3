"""A card night's screens. Each is a pure function of a view."""
