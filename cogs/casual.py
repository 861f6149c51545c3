"""`/table`, and the buttons of a lobby."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range
from discord.ext import commands

from bot.matches.records import Match
from bot.platform.message import Screen
from bot.wording.language import N_
from cogs.interaction.request import Ask
from cogs.interaction.router import button, served
from cogs.interaction.steps import act, act_on_panel, confirm, show_hand
from cogs.sync.coordinator import director_of
from cogs.sync.sections import tournament_in
from cogs.sync.tokens import Key
from cogs.tournament import entrants
from engine.actions import is_over, occupants, on_casual, on_tournament
from engine.players import Level
from engine.refusals import Reason, Refusal, require
from engine.sheets import CLASSIC, Sheet
from engine.table import casual
from engine.table.state import Table
from engine.tournament import phases


def casual_sheet(ask: Ask) -> Sheet:
    return CLASSIC[ask.manager.servers[ask.server].sheet - 1]


def require_not_entered(ask: Ask) -> None:
    own = ask.manager.occupying(ask.server, ask.user)
    require(own is None or own.kind == "casual", Reason.NO_SHEET_NOW)


def sheet_to_read(ask: Ask, table: Table | None = None) -> Sheet:
    """A casual sheet, which an entrant must never meet: nor must someone about to enter."""
    require_not_entered(ask)
    if ask.manager.occupying(ask.server, ask.user) is None:
        for match in ask.manager.in_progress(ask.server):
            if match.kind == "tournament" and not tournament_in(match).finished:
                require(ask.channel != match.channel, Reason.NO_SHEET_NOW)
    return table.sheet if table else casual_sheet(ask)


def table_here(ask: Ask) -> Match | None:
    matches = ask.manager.in_progress(ask.server)
    return next((g for g in matches if g.kind == "casual" and g.channel == ask.channel), None)


def _table_meant(ask: Ask) -> Match:
    """The table in this channel, or else the asker's own."""
    match = table_here(ask) or ask.manager.occupying(ask.server, ask.user)
    if match is None or match.kind != "casual":
        raise Refusal(Reason.NO_TABLE)
    return match


def _require_room(ask: Ask) -> None:
    ask.require_posting()
    if here := table_here(ask):
        # Whoever asks may not be seeing its board, because someone deleted it.
        director_of(ask).redraw(here)


class Tables(commands.Cog):
    table = app_commands.Group(name="table", description=N_("Play Kwikslag in this channel."))

    @table.command(description=N_("Open a table in this channel."))
    @app_commands.describe(
        sets=N_("How many sets to play (3 if left out)."),
        computers=N_("How many computer players to seat."),
        level=N_("How well the computers play."),
    )
    @served
    async def start(
        self,
        ask: Ask,
        sets: Range[int, 1, 20] = 3,
        computers: Range[int, 0, 5] = 0,
        level: Literal["easy", "normal", "hard"] = "normal",
    ) -> None:
        _require_room(ask)
        build = partial(
            casual.open_table,
            host=ask.person,
            sheet=casual_sheet(ask),
            seed=ask.manager.new_seed(),
            set_limit=sets,
            computers=computers,
            level=Level(level),
        )
        match = await ask.manager.create(ask.interaction.id, ask.server, ask.channel, build)
        await _greet(ask, match)

    @table.command(description=N_("Give up your seat. A stand-in plays your cards."))
    @served
    async def leave(self, ask: Ask) -> None:
        match = ask.manager.occupying(ask.server, ask.user)
        if match is None:
            raise Refusal(Reason.NOT_SEATED)
        await self.press_leave(ask, match.id)

    @table.command(description=N_("End this table's game. For its host or a moderator."))
    @served
    async def stop(self, ask: Ask) -> None:
        _ = ask._
        match = _table_meant(ask)
        hosts = isinstance(match.state, Table) and match.state.host == ask.user
        require(hosts or ask.moderator, Reason.NOT_HOST)
        await confirm(ask, _("End this game? What was played counts."), match.id, "end")

    @button("end")
    async def confirm_stopping(self, ask: Ask, match_id: int) -> None:
        _ = ask._
        await act(
            ask, match_id, on_casual(partial(casual.stop, by=ask.user, moderator=ask.moderator))
        )
        await ask.show(Screen(content=_("The table is closed.")))

    @table.command(description=N_("Take a player off this table. For its host or a moderator."))
    @app_commands.describe(player=N_("Which player."))
    @served
    async def remove(self, ask: Ask, player: discord.User) -> None:
        _ = ask._
        remove = partial(casual.remove, by=ask.user, moderator=ask.moderator, user=player.id)
        await act(ask, _table_meant(ask).id, on_casual(remove))
        await ask.say(_("Done."))

    @button("join")
    async def press_join(self, ask: Ask, match_id: int) -> None:
        match = await ask.manager.get(ask.server, match_id)
        if not isinstance(match.state, Table):
            await entrants.join(ask, match)
        elif match.state.find(ask.user) is not None and not is_over(match.state):
            await show_hand(ask, match_id)
        else:
            await act_on_panel(ask, match_id, on_casual(partial(casual.join, person=ask.person)))

    @button("leave")
    async def press_leave(self, ask: Ask, match_id: int) -> None:
        _ = ask._
        match = await ask.manager.get(ask.server, match_id)
        if not isinstance(match.state, Table):
            return await entrants.leave(ask, match)
        await act(ask, match_id, on_casual(partial(casual.leave, user=ask.user)))
        return await ask.say(_("You have left this table."))

    @button("computer")
    async def press_add_computer(self, ask: Ask, match_id: int) -> None:
        if (await ask.manager.get(ask.server, match_id)).kind == "casual":
            await act(ask, match_id, on_casual(partial(casual.add_computer, user=ask.user)))
            await ask.defer()
        else:
            add = on_tournament(phases.add_computer, trainer=ask.user)
            await act_on_panel(ask, match_id, add, trainer=True)

    @button("deal")
    async def press_deal(self, ask: Ask, match_id: int) -> None:
        deal = on_casual(partial(casual.start, user=ask.user))
        if director_of(ask).hands.panels.get(Key(ask.server, ask.user), match_id):
            await act(ask, match_id, deal)
            await ask.defer()
        else:
            await act_on_panel(ask, match_id, deal)

    @button("again")
    async def press_play_again(self, ask: Ask, match_id: int) -> None:
        manager = ask.manager
        old = await manager.get(ask.server, match_id)
        if not isinstance(old.state, Table):
            raise Refusal(Reason.UNKNOWN_BUTTON)
        own = manager.occupying(ask.server, ask.user)
        if own and own.kind == "casual" and own.channel == old.channel:
            # Someone else at the table was quicker.
            return await show_hand(ask, own.id)
        if ask.channel == old.channel:
            _require_room(ask)
        build = partial(
            casual.play_again,
            old=old.state,
            user=ask.user,
            busy={user for match in manager.live(ask.server) for user in occupants(match.state)},
            sheet=casual_sheet(ask),
            seed=manager.new_seed(),
        )
        match = await manager.create(ask.interaction.id, ask.server, old.channel, build)
        director = director_of(ask)
        for user in occupants(match.state):
            if panel := director.hands.panels.get(Key(ask.server, user), old.id):
                panel.match_id = match.id
        director.publish(match, None)
        return await _greet(ask, match)


async def _greet(ask: Ask, match: Match) -> None:
    """Hand over a new panel once the board is up, so that the panel is the lower of the two."""
    director = director_of(ask)
    with director.hands.answering(ask, match):
        await director.board_posted(match)
        ask.in_place = False
        await director.hands.answer(ask, match)
