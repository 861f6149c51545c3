"""Keeps Discord in step with the stored games: panels, boards, threads and posts."""
