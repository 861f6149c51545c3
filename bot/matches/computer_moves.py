"""A hard computer thinks outside the lock, in slices, so that other tables are not held up."""

import asyncio
from functools import partial
from typing import Any

from engine import actions
from engine.actions import Action
from engine.computer import search
from engine.match import MatchState
from engine.step import Step
from engine.table import timeouts
from engine.table.views import seat_view


async def timed_action(state: MatchState, step: Step) -> Action[Any]:
    """Return a timer's action: a hard computer's card if one is due, and otherwise a wait."""
    for table in state.tables:
        if (seat := timeouts.searching_seat(table, step)) is not None:
            for best in search.best_so_far(seat_view(table, seat), table.rng("card")):
                action = partial(timeouts.play_searched_card, card=best, version=table.version)
                await asyncio.sleep(0)
            return actions.on_table(table.number, action)
    return actions.wait
