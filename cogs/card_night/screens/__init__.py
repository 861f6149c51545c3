"""Each of a card night's screens is a pure function of a view."""
