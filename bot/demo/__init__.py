"""`kwikslag demo`: the real bot on a simulated Discord, shown in a browser."""
