"""What a player presses at a table, whether it is casual, practising or silent."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.wording.language import N_
from cogs.casual import sheet_to_read, table_here
from cogs.interaction.request import Ask
from cogs.interaction.router import button, router_of, served
from cogs.interaction.steps import act_on_panel, show_hand
from cogs.screens.sheet import sheet_screen, why_screen
from cogs.tournament import entrants
from engine.actions import TableAction, on_users_table
from engine.cards import DECK, Card
from engine.refusals import Reason, Refusal
from engine.table import moves
from engine.table.state import Gesture
from engine.tournament.learning import practice_sheet
from engine.tournament.state import Tournament


async def _move(ask: Ask, match_id: int, number: int, move: TableAction) -> bool:
    return await act_on_panel(ask, match_id, on_users_table(ask.user, move, at=number))


class Play(commands.Cog):
    @app_commands.command(description=N_("Bring back your hand."))
    @served
    async def hand(self, ask: Ask) -> None:
        match = ask.manager.occupying(ask.server, ask.user) or table_here(ask)
        if match is None:
            raise Refusal(Reason.NOT_SEATED)
        await self.press_show_hand(ask, match.id)

    @app_commands.command(description=N_("Read the rules, privately."))
    @served
    async def rules(self, ask: Ask) -> None:
        match = ask.manager.occupying(ask.server, ask.user) or table_here(ask)
        if match:
            await self.press_rules(ask, match.id)
        else:
            await ask.send(sheet_screen(ask.pen(), sheet_to_read(ask)))

    @button("hand")
    async def press_show_hand(self, ask: Ask, match_id: int, *mark: int) -> None:
        match = await ask.manager.get(ask.server, match_id)
        if isinstance(match.state, Tournament) and await entrants.brief_if_due(ask, match):
            return
        await show_hand(ask, match_id)

    @button("refresh")
    async def press_refresh(self, ask: Ask, match_id: int) -> None:
        await show_hand(ask, match_id)

    @button("play")
    async def press_card(
        self, ask: Ask, match_id: int, number: int, moment: int, card: Card
    ) -> None:
        play = partial(moves.play_card, user=ask.user, card=card, moment=moment)
        if await _move(ask, match_id, number, play):
            router_of(ask.interaction).pardon(ask.user)

    @button("take")
    async def press_take(self, ask: Ask, match_id: int, number: int, moment: int) -> None:
        take = partial(moves.point, user=ask.user, target=None, moment=moment)
        await _move(ask, match_id, number, take)

    @button("point")
    async def press_point(
        self, ask: Ask, match_id: int, number: int, moment: int, seat: int
    ) -> None:
        point = partial(moves.point, user=ask.user, target=seat, moment=moment)
        await _move(ask, match_id, number, point)

    @button("object")
    async def press_object(self, ask: Ask, match_id: int, number: int, moment: int) -> None:
        await _move(ask, match_id, number, partial(moves.object_to, user=ask.user, moment=moment))

    @button("gesture")
    async def choose_gesture(self, ask: Ask, match_id: int) -> None:
        chosen = _GESTURES.get(ask.chosen)
        if chosen is None:
            raise Refusal(Reason.UNKNOWN_BUTTON)
        gesture = partial(moves.gesture, user=ask.user, shown=chosen)
        await act_on_panel(ask, match_id, on_users_table(ask.user, gesture))

    @button("call")
    async def press_call(self, ask: Ask, match_id: int) -> None:
        _ = ask._
        call = on_users_table(ask.user, partial(moves.call_trainer, user=ask.user), in_pause=True)
        await act_on_panel(ask, match_id, call, _("The trainer has been called."))

    @button("rules")
    async def press_rules(self, ask: Ask, match_id: int) -> None:
        match = await ask.manager.get(ask.server, match_id)
        if isinstance(match.state, Tournament):
            await entrants.teach(ask, match)
        else:
            await ask.send(sheet_screen(ask.pen(), sheet_to_read(ask, match.state)))

    @button("why")
    async def press_why(self, ask: Ask, match_id: int, first: Card, *others: Card) -> None:
        state = (await ask.manager.get(ask.server, match_id)).state
        if isinstance(state, Tournament):
            sheet = practice_sheet(state, ask.user)
        else:
            sheet = sheet_to_read(ask, state)
        await ask.send(why_screen(ask.pen(), (first, *others), sheet.rules))


_GESTURES: dict[str, Gesture | Card] = {str(shown): shown for shown in (*Gesture, *DECK)}
