"""These functions answer a request with the asker's private panel."""

import time
from contextlib import AbstractContextManager
from functools import partial
from typing import Any

from bot.matches.records import Match
from bot.platform.message import Screen
from bot.platform.reply import Reply
from bot.platform.requests.request import Request
from bot.platform.sync.drawing import draw, with_note
from bot.platform.sync.open_panels import TOKEN_SECONDS, Focus, Panel, PanelKey
from bot.wording.errors import SENTENCES
from engine.actions import Action, on_users_table
from engine.errors import Reason, UserError
from engine.table import moves

# After these the player is still at the table, and should see it as it now is.
_REDRAWN = (
    Reason.STALE,
    Reason.DOUBLE_TAP,
    Reason.NOT_YOUR_TURN,
    Reason.MUST_FOLLOW,
    Reason.PAUSED,
    Reason.GESTURE_TOO_SOON,
    Reason.NOTHING_TO_OBJECT_TO,
)


def answering(
    request: Request, match: Match, *, control: bool = False
) -> AbstractContextManager[None]:
    return request.sync.panels.answering(match, PanelKey(request.server, request.user, control))


async def answer_with_panel(
    request: Request,
    match: Match,
    note: str = "",
    *,
    control: bool = False,
    focus: Focus | None = None,
) -> Reply:
    """Call this while `answering`. The panel is kept up to date from then on.

    Without a `focus`, it stays on the page or table that it was on.
    """
    panels, key = request.sync.panels, PanelKey(request.server, request.user, control)
    kind = request.sync.kind_of(match)
    if focus is None:
        old = panels.open.get(key, match.id)
        focus = old.focus.after_press() if old and request.in_place else Focus()
    panel = Panel(
        match.id,
        request.channel,
        request._,
        expires=time.monotonic() + TOKEN_SECONDS,
        click_id=request.interaction.id,
        warning=kind.warning(request._, match, request.interaction),
        focus=focus,
        answered_with=match.state,
        deal=kind.deal_number(match),
        note=note if control else "",
    )
    screen = draw(request.bot, match, key, panel)
    try:
        # A player's note is about this moment of play, so it goes with the next.
        panel.reply = await request.show(screen if control else with_note(screen, note))
    except Exception:
        panels.open.invalidate(key)
        raise
    panel.shown = screen
    request.sync.sheets.discard(panel.message or 0)
    panels.add(match, key, panel)
    return panel.reply


async def open_panel(
    request: Request, match: Match, *, control: bool = False, focus: Focus | None = None
) -> Reply:
    with answering(request, match, control=control):
        return await answer_with_panel(request, match, control=control, focus=focus)


async def act_on_panel(
    request: Request,
    match: Match,
    action: Action[Any],
    note: str = "",
    *,
    control: bool = False,
    focus: Focus | None = None,
) -> bool:
    """Act, answer with the asker's panel, and return whether the action was allowed."""
    allowed = True
    with answering(request, match, control=control):
        try:
            match = await request.act(match, action)
        except UserError as user_error:
            if user_error.reason not in _REDRAWN:
                raise
            allowed, note = False, request._(SENTENCES[user_error.reason])
        await answer_with_panel(request, match, note, control=control, focus=focus)
    return allowed


async def show_hand(request: Request, match: Match) -> None:
    attend = on_users_table(
        request.user, partial(moves.mark_present, user=request.user), is_move=False
    )
    await act_on_panel(request, match, attend)


async def show_rules(request: Request, match: Match, screen: Screen) -> Reply:
    """Show the rules in the panel, if they were asked for there."""
    if request.in_place and match.state.table_of(request.user):
        return await open_panel(request, match, focus=Focus(rules=screen))
    return await request.send(screen)


async def replace_panel(request: Request, screen: Screen) -> Reply:
    """Show something else where a panel may have been, so that the panel is not drawn over it."""
    if request.interaction.message:
        request.sync.panels.open.drop(
            PanelKey(request.server, request.user), request.interaction.message.id
        )
    return await request.show(screen)
