"""League points answer who wins the season."""

from bisect import bisect_left
from collections.abc import Mapping


def points(scores: Mapping[int, int]) -> dict[int, int]:
    """Everyone who played gets one point, and one more for each person who finished below."""
    in_order = sorted(scores.values())
    return {user: 1 + bisect_left(in_order, score) for user, score in scores.items()}
