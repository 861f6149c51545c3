"""This package holds the sentences that screens and documents share, and their translations."""
