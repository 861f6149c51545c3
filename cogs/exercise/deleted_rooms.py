"""An exercise carries on when someone deletes one of its rooms."""

import logging
from functools import partial

from bot.matches.manager import Manager
from bot.matches.records import Match, Room
from bot.matches.rooms import HOME, room
from bot.platform.requests.request import Request
from bot.platform.sync.open_panels import OpenPanels
from cogs.exercise.rooms import HALL, practice_threads, table_number
from engine.actions import on_table
from engine.exercise import bell, phases
from engine.exercise.state import Exercise, Phase
from engine.table import moves

log = logging.getLogger(__name__)


async def lose_room(
    manager: Manager, panels: OpenPanels, match: Match[Exercise], name: str
) -> None:
    """Make a hall or thread again if it is needed. Play goes on without the lobby's channel."""
    act = partial(manager.act, match.server, match.id)
    if name == HOME:
        panels.drop_in({room(match, HOME).channel})
        return
    if match.state.over:
        return
    if name == HALL and match.state.phase is Phase.ENDED:
        # Someone is tidying up after it.
        await act(phases.stop)
        return
    lost = [each for each in match.rooms if each != HOME] if name == HALL else [name]
    needed = name == HALL or name in practice_threads(match)
    panels.drop_in({room(match, each).channel for each in lost})
    match.rooms.update({each: Room(remade=needed) for each in lost})
    if needed:
        log.warning("Making %s of %s again", name, match)
        hide = on_table(table_number(name), moves.hide, is_move=False)
        await act(bell.hide_hall if name == HALL else hide)
    await manager.store.save_rooms(match, *lost)


async def move_home(request: Request, match: Match[Exercise]) -> None:
    """If the lobby's channel is gone, the exercise's news goes to where the trainer is."""
    others = {here.channel for name, here in match.rooms.items() if name != HOME}
    if room(match, HOME).cleared and request.channel not in others:
        match.rooms[HOME] = Room(channel=request.channel)
        await request.manager.store.save_rooms(match, HOME)
        request.sync.redraw(match)
