"""Steps that many commands and buttons share: finding the match, acting, and asking first."""

from functools import partial

from discord import ButtonStyle

from bot.matches.records import Match
from bot.platform.message import Screen
from bot.wording.refusals import SENTENCES
from cogs.interaction.request import Ask
from cogs.sync.coordinator import director_of
from cogs.sync.tokens import Key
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


async def act(ask: Ask, match_id: int, action: Action) -> Match:
    return await ask.manager.act(ask.server, match_id, action)


async def as_trainer(ask: Ask, match_id: int, action: TournamentAction) -> Match:
    return await act(ask, match_id, on_tournament(action, trainer=ask.user))


async def act_on_panel(
    ask: Ask, match_id: int, action: Action, note: str = "", *, trainer: bool = False
) -> bool:
    """Act, and answer with the asker's panel. Returns whether the action was allowed."""
    hands = director_of(ask).hands
    match = await ask.manager.get(ask.server, match_id)
    allowed = True
    with hands.answering(ask, match, trainer=trainer):
        try:
            match = await act(ask, match_id, action)
        except Refusal as refusal:
            if refusal.reason not in _REDRAWN:
                raise
            allowed, note = False, ask._(SENTENCES[refusal.reason])
        await hands.answer(ask, match, note, trainer=trainer)
    return allowed


async def show_hand(ask: Ask, match_id: int) -> None:
    attend = on_users_table(ask.user, partial(moves.attend, user=ask.user), in_pause=True)
    await act_on_panel(ask, match_id, attend)


async def replace_panel(ask: Ask, screen: Screen) -> None:
    """Show something else where a panel may have been, so that the panel is not drawn over it."""
    if ask.interaction.message:
        director_of(ask).hands.panels.drop(Key(ask.server, ask.user), ask.interaction.message.id)
    await ask.show(screen)


async def confirm(ask: Ask, question: str, match_id: int, verb: str, *arguments: object) -> None:
    _, pen = ask._, ask.pen(match_id)
    row = (
        pen.button(_("Confirm"), verb, *arguments, style=ButtonStyle.danger),
        pen.button(_("Cancel"), "cancel"),
    )
    await ask.send(Screen(content=question, rows=(row,)))
