"""Answering a request with the asker's private panel."""

from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial

import discord

from bot.matches.records import Match
from bot.platform.message import Screen
from bot.platform.wall_time import wall_time
from bot.wording.refusals import SENTENCES
from cogs.interaction.request import Request
from cogs.sync.panels import room_for
from cogs.sync.tokens import TOKEN_SECONDS, Panel, PanelKey
from engine.actions import Action, on_users_table
from engine.refusals import Reason, Refusal
from engine.table import moves

# After these the player is still at the table, and is best served by seeing it as it now is.
_REDRAWN = (
    Reason.STALE,
    Reason.NOT_YOUR_TURN,
    Reason.MUST_FOLLOW,
    Reason.PAUSED,
    Reason.GESTURE_TOO_SOON,
    Reason.NOTHING_TO_OBJECT_TO,
)


def answering(
    request: Request, match: Match, *, trainer: bool = False
) -> AbstractContextManager[None]:
    return request.sync.panels.answering(match, PanelKey(request.server, request.user, trainer))


async def answer_with_panel(
    request: Request, match: Match, note: str = "", *, trainer: bool = False, page: int = 0
) -> None:
    """Call this while `answering`. The panel is kept up to date from then on."""
    panels, key = request.sync.panels, PanelKey(request.server, request.user, trainer)
    at_table = request.channel == match.channel and match.style.one_a_channel
    panel = Panel(
        match.id,
        request._,
        wall_time() + TOKEN_SECONDS,
        lacking=request.lacking_here if at_table else discord.Permissions.none(),
        room=room_for(match, match.state.table_of(request.user)),
        page=page,
        first_drawn=match.state,
    )
    screen = panels.draw(match, key, panel)
    try:
        panel.reply = await request.show(replace(screen, content=note))
    except Exception:
        panels.open.mark_unknown(key)
        raise
    panel.shown = screen
    panels.open.add(key, panel)


async def open_panel(
    request: Request, match: Match, *, trainer: bool = False, page: int = 0
) -> None:
    with answering(request, match, trainer=trainer):
        await answer_with_panel(request, match, trainer=trainer, page=page)


async def act_on_panel(
    request: Request, match: Match, action: Action, note: str = "", *, trainer: bool = False
) -> bool:
    """Act, and answer with the asker's panel. Returns whether the action was allowed."""
    allowed = True
    with answering(request, match, trainer=trainer):
        try:
            match = await request.act(match, action)
        except Refusal as refusal:
            if refusal.reason not in _REDRAWN:
                raise
            allowed, note = False, request._(SENTENCES[refusal.reason])
        await answer_with_panel(request, match, note, trainer=trainer)
    return allowed


async def show_hand(request: Request, match: Match) -> None:
    attend = on_users_table(request.user, partial(moves.attend, user=request.user), in_pause=True)
    await act_on_panel(request, match, attend)


async def replace_panel(request: Request, screen: Screen) -> None:
    """Show something else where a panel may have been, so that the panel is not drawn over it."""
    if request.interaction.message:
        request.sync.panels.open.drop(
            PanelKey(request.server, request.user), request.interaction.message.id
        )
    await request.show(screen)
