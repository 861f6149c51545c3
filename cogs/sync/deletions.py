"""What becomes of a match when someone deletes one of its rooms, or locks its thread."""

import logging
from functools import partial

from bot.matches.manager import Manager
from bot.matches.records import Match, Room
from bot.matches.rooms import HALL, HOME, TRAINERS, number_in, practice_threads, room
from cogs.sync.tokens import OpenPanels
from engine.actions import on_table, on_tournament, stop
from engine.card_night import games
from engine.events import Ending
from engine.exercise import bell
from engine.exercise.state import Phase
from engine.table import moves, sets

log = logging.getLogger(__name__)


async def handle_deletion(manager: Manager, panels: OpenPanels, match: Match, name: str) -> bool:
    """Strike the room from the record. Returns whether there is more to do about it."""
    act = partial(manager.act, match.server, match.id)
    if name == HOME:
        # A match closes with its channel, unless it has a hall to play on in.
        if match.style.runs_itself:
            if not match.state.over:
                await act(on_tournament(partial(games.close, ending=Ending.NO_CHANNEL)))
        elif not match.style.has_hall:
            await act(on_table(0, partial(sets.end_game, ending=Ending.NO_CHANNEL)))
        else:
            panels.drop_in({room(match, HOME).channel})
        room(match, HOME).cleared = True
        await manager.store.save_rooms(match, HOME)
        return True
    if match.state.over:
        return False
    if name == HALL and match.tournament.phase is Phase.ENDED:
        # Someone is tidying up after it.
        await act(stop)
        return False
    lost = [each for each in match.rooms if each != HOME] if name == HALL else [name]
    needed = name == HALL or name in practice_threads(match)
    panels.drop_in({room(match, each).channel for each in lost})
    match.rooms.update({each: Room(remade=needed) for each in lost})
    if needed:
        log.warning("Making %s of %s again", name, match)
        hide = on_table(number_in(name), moves.hide, in_pause=True)
        await act(on_tournament(bell.hide_hall) if name == HALL else hide)
    await manager.store.save_rooms(match, *lost)
    return needed or name == TRAINERS
