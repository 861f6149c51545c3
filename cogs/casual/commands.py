"""This cog answers `/table`, and the buttons that follow from it."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.matches.records import Match, is_of
from bot.platform.kind import all_kinds
from bot.platform.markup import lines
from bot.platform.message import Screen
from bot.platform.requests.answers import answer_with_panel, answering, show_hand
from bot.platform.requests.guards import Who, owner_notice
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button, with_request
from bot.platform.sync.open_panels import Focus, PanelKey
from cogs.casual import lookup
from cogs.casual.news import explanation
from cogs.casual.seats import ending_question
from cogs.casual.table_threads import open_table_in_thread
from cogs.table.commands import signed_up
from engine.casual import hosting
from engine.casual.state import CasualGame
from engine.errors import Reason, UserError, require
from engine.phrases import N_
from engine.players import Level
from engine.table.views import table_view


def _require_channel(request: Request) -> None:
    request.require_usable_channel()
    if here := lookup.game_in(request.manager, request.server, request.channel):
        # Whoever asks may not be seeing its board, because someone deleted it.
        request.sync.redraw(here)
        hosting = here.state.host == request.user and here.state.is_occupant(request.user)
        require(not hosting, Reason.OWN_TABLE_HERE)


def _own_table_in(request: Request, channel: int) -> Match[CasualGame] | None:
    """Someone else at the table may have been quicker to press `Play again`."""
    here = lookup.game_in(request.manager, request.server, channel)
    return here if here and here.state.is_occupant(request.user) else None


def _may_be_seated(request: Request, user: int) -> bool:
    manager, server = request.manager, request.server
    return not (manager.occupying(server, user) or manager.bans.is_banned(server, user))


def _other_match_of(request: Request, user: int) -> Match | None:
    """Return the match of another kind that `/table remove` means, if any."""
    seated = request.manager.occupying(request.server, user)
    if seated and is_of(seated, CasualGame) and seated.channel == request.channel:
        return None
    found = (kind.match_to_remove_from(request.asker, user) for kind in all_kinds(request.bot))
    return next(filter(None, found), None)


async def _ask_to_stop(request: Request, match: Match[CasualGame]) -> None:
    hosting.require_host(match.state, request.user, moderator=request.moderator)
    question = lines(ending_question(request), owner_notice(request, match))
    await request.confirm(question, match.id, "end")


class CasualCog(RoutedCog):
    table = app_commands.Group(name="table", description=N_("Play Kwikslag in this channel."))

    @table.command(description=N_("Open a table in this channel."))
    @app_commands.describe(
        sets=N_("How many sets to play (3 if left out)."),
        computers=N_("How many computer players to seat."),
        level=N_("How well the computers play."),
    )
    @with_request
    async def start(
        self,
        request: Request,
        sets: Range[int, 1, 20] = 3,
        computers: Range[int, 0, 5] = 0,
        level: Literal["easy", "normal", "hard"] = "normal",
    ) -> None:
        _require_channel(request)
        build = partial(
            hosting.open_table,
            host=request.person,
            sheet=request.manager.servers.sheet(request.server),
            seed=request.manager.new_seed(),
            set_limit=sets,
            computers=computers,
            level=Level(level),
        )
        here = lookup.game_in(request.manager, request.server, request.channel)
        if here and not hosting.has_free_seat(here.state):
            return await open_table_in_thread(request, build, share=False)
        match = await request.manager.create(
            request.interaction.id, request.server, request.channel, build
        )
        return await _open_first_panel(request, match)

    @table.command(name="leave", description=N_("Give up your seat. A stand-in plays your cards."))
    @with_request
    async def leave_(self, request: Request) -> None:
        match = request.own_match or signed_up(request)
        if match is None:
            raise UserError(Reason.NOT_SEATED)
        await self.router.press(request, "leave", match)

    @table.command(description=N_("End this table's game. For its host or a moderator."))
    @with_request
    async def stop(self, request: Request) -> None:
        await _ask_to_stop(request, lookup.for_command(request.manager, request.asker))

    @button("end", Who.ANYONE)
    async def confirm_stopping(self, request: Request, match: Match[CasualGame]) -> None:
        _ = request._
        await request.act(
            match,
            partial(hosting.stop, by=request.user, moderator=request.moderator),
        )
        await request.show(Screen(content=_("The table is closed.")))

    @table.command(
        description=N_("Take a player off this table or card night. For its host or a moderator.")
    )
    @app_commands.describe(player=N_("Which player."))
    @with_request
    async def remove(self, request: Request, player: discord.User) -> None:
        if other := _other_match_of(request, player.id):
            await self.router.press(request, "remove_command", other, player.id)
            return
        _, match = request._, lookup.for_command(request.manager, request.asker)
        if hosting.is_last_person(match.state, player.id):
            await _ask_to_stop(request, match)
            return
        remove = partial(
            hosting.remove, by=request.user, moderator=request.moderator, user=player.id
        )
        await request.act(match, remove)
        if match.state.over:
            await request.say(_("The table is closed."))
            return
        undo = request.formatter(match.id).button(_("Let them back in"), "readmit", player.id)
        out = _("They stay out of this game until you let them back in.")
        await request.send(Screen(content=out, rows=((undo,),)))

    @button("readmit", Who.ANYONE)
    async def press_let_in(self, request: Request, match: Match[CasualGame], user: int) -> None:
        _ = request._
        let_in = partial(hosting.readmit, by=request.user, moderator=request.moderator, user=user)
        await request.act(match, let_in)
        await request.show(Screen(content=_("They may come back now.")))

    @button("counts", Who.ANYONE)
    async def press_what_counts(self, request: Request, match: Match[CasualGame]) -> None:
        await request.send(explanation(request.formatter(), table_view(match.state.only_table)))

    @button("again", Who.ANYONE)
    async def press_play_again(self, request: Request, old: Match[CasualGame]) -> None:
        manager = request.manager
        if request.repeated:
            return await request.defer()
        if own := _own_table_in(request, old.channel):
            return await show_hand(request, own)
        if request.channel == old.channel:
            _require_channel(request)
        build = partial(
            hosting.play_again,
            old=old.state,
            behind=old.clock.behind or 0,
            user=request.user,
            busy={user for user in old.state.names if not _may_be_seated(request, user)},
            sheet=request.manager.servers.sheet(request.server),
            seed=manager.new_seed(),
        )
        try:
            match = await manager.create(request.interaction.id, request.server, old.channel, build)
        except UserError:
            if (own := _own_table_in(request, old.channel)) is None:
                raise
            return await show_hand(request, own)
        sync = request.sync
        for user in match.state.occupants:
            if panel := sync.panels.open.get(PanelKey(request.server, user), old.id):
                panel.match_id, panel.focus = match.id, Focus()
        sync.publish(match, None)
        return await _open_first_panel(request, match)


async def _open_first_panel(request: Request, match: Match[CasualGame]) -> None:
    """Hand over a new panel once the board is up, so that the panel is the lower of the two."""
    with answering(request, match):
        await request.sync.wait_for(match)
        request.in_place = False
        await answer_with_panel(request, match)
