"""Standings, ratings and one player's figures."""
