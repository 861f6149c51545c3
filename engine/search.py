"""The hard computer."""

from collections.abc import Generator
from random import Random

from engine.cards import Card
from engine.computer import choose
from engine.players import Level
from engine.views import SeatView


def deliberate(view: SeatView, chance: Random) -> Generator[Card, None, None]:
    """Yield the best card so far, about every millisecond; the last one is the choice."""
    yield choose(view, Level.NORMAL, chance)
