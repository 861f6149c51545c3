"""This folder shows standings, ratings and a player's figures.

`commands` answers `/standings` and `/stats`, `pages` fetches a page, and `screens` draws it.
"""
