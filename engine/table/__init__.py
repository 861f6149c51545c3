"""These rules run one table, in any kind of play."""
