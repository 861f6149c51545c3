"""Keeps Discord in step with the stored matches: panels, boards, threads and posts."""
