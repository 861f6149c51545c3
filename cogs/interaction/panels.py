"""Answering a request with the asker's private panel."""

from functools import partial

from discord import ButtonStyle

from bot.matches.records import Match
from bot.platform.message import Screen
from bot.wording.refusals import SENTENCES
from cogs.interaction.request import Request
from cogs.sync.coordinator import sync_of
from cogs.sync.tokens import PanelKey
from engine.actions import Action, TournamentAction, on_tournament, on_users_table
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


async def act(request: Request, match_id: int, action: Action) -> Match:
    return await request.manager.act(request.server, match_id, action)


async def as_trainer(request: Request, match_id: int, action: TournamentAction) -> Match:
    return await act(request, match_id, on_tournament(action, trainer=request.user))


async def act_on_panel(
    request: Request, match_id: int, action: Action, note: str = "", *, trainer: bool = False
) -> bool:
    """Act, and answer with the asker's panel. Returns whether the action was allowed."""
    panels = sync_of(request).panels
    match = await request.manager.get(request.server, match_id)
    allowed = True
    with panels.answering(request, match, trainer=trainer):
        try:
            match = await act(request, match_id, action)
        except Refusal as refusal:
            if refusal.reason not in _REDRAWN:
                raise
            allowed, note = False, request._(SENTENCES[refusal.reason])
        await panels.answer(request, match, note, trainer=trainer)
    return allowed


async def show_hand(request: Request, match_id: int) -> None:
    attend = on_users_table(request.user, partial(moves.attend, user=request.user), in_pause=True)
    await act_on_panel(request, match_id, attend)


async def replace_panel(request: Request, screen: Screen) -> None:
    """Show something else where a panel may have been, so that the panel is not drawn over it."""
    if request.interaction.message:
        sync_of(request).panels.open.drop(
            PanelKey(request.server, request.user), request.interaction.message.id
        )
    await request.show(screen)


async def confirm(
    request: Request, question: str, match_id: int, verb: str, *arguments: object
) -> None:
    _, fmt = request._, request.formatter(match_id)
    row = (
        fmt.button(_("Confirm"), verb, *arguments, style=ButtonStyle.danger),
        fmt.button(_("Cancel"), "cancel"),
    )
    await request.send(Screen(content=question, rows=(row,)))
