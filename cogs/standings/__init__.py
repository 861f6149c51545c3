"""This folder shows standings, ratings and a player's figures.

`commands` answers `/standings` and `/stats`, `pages` fetches a page of standings and `screens`
draws it, and `profile` does both for one player.
"""
