"""`kwikslag demo` runs the real bot on a simulated Discord, and shows it in a browser."""
