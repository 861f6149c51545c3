"""Sentences that screens and documents share, and their translations."""
