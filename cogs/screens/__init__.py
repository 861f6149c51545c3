"""Every screen, as a pure function from a view to a `Screen`."""
