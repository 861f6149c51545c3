"""Shared code reaches the rules of a kind of play only through this list."""

from typing import Any

from engine.card_night import operations as card_night
from engine.casual import operations as casual
from engine.daily import operations as daily
from engine.exercise import operations as exercise
from engine.match import Operations
from engine.season import operations as season

KINDS: tuple[Operations[Any], ...] = (
    casual.OPERATIONS,
    card_night.OPERATIONS,
    exercise.OPERATIONS,
    daily.DAY,
    daily.TRY,
    season.OPERATIONS,
)

BY_STATE = {kind.state: kind for kind in KINDS}
BY_NAME = {name: kind for kind in KINDS for name in kind.names}
