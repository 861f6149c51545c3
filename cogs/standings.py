"""`/standings` and `/stats`."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.platform.message import Screen
from bot.storage import totals
from bot.wording.language import N_
from cogs.interaction.request import Ask, clean_name
from cogs.interaction.router import button, served
from cogs.screens import standings as screens
from engine.refusals import Reason, Refusal
from engine.tournament.state import Tournament


def _season(ask: Ask) -> str:
    return totals.season_scope(ask.manager.servers[ask.server].season)


def _title(ask: Ask, scope: str) -> str:
    _ = ask._
    kind, _space, number = scope.partition(" ")
    if kind == "season":
        return _("Season {number}", number=number)
    return _("All time") if scope == totals.ALL_TIME else _("Tournament")


async def _page(ask: Ask, scope: str, number: int, *, public: bool) -> Screen:
    page = await totals.page_of(ask.manager.store.database, ask.server, scope, number, ask.user)
    if public:
        ask._ = ask.shared_text
    _ = ask._
    title = f"{_('Standings')} · {_title(ask, scope)}"
    return screens.standings(ask.pen(), title, page, scope, ask.user)


class Standings(commands.Cog):
    @app_commands.command(description=N_("Post this server's standings."))
    @app_commands.describe(scope=N_("Which results to count."), season=N_("An earlier season."))
    @served
    async def standings(
        self,
        ask: Ask,
        scope: Literal["tournament", "season", "all-time"] | None = None,
        season: app_commands.Range[int, 1] | None = None,
    ) -> None:
        started = any(
            match.kind == "tournament"
            and isinstance(match.state, Tournament)
            and match.state.tables
            for match in ask.manager.in_progress(ask.server)
        )
        if scope == "all-time":
            chosen = totals.ALL_TIME
        elif scope == "tournament" or (scope is None and season is None and started):
            if not (tournaments := await ask.manager.store.tournaments(ask.server)):
                raise Refusal(Reason.NO_TOURNAMENT)
            chosen = totals.tournament_scope(tournaments[0])
        else:
            chosen = totals.season_scope(season) if season else _season(ask)
        await ask.send(await _page(ask, chosen, 0, public=True), public=True)

    @app_commands.command(description=N_("See how one player has done."))
    @app_commands.describe(player=N_("Which player."))
    @served
    async def stats(self, ask: Ask, player: discord.User | None = None) -> None:
        who = player or ask.interaction.user
        database = ask.manager.store.database
        scopes = [
            (_title(ask, scope), await totals.line_of(database, ask.server, scope, who.id))
            for scope in (_season(ask), totals.ALL_TIME)
        ]
        await ask.send(screens.stats(ask.pen(), clean_name(who.display_name), scopes))

    @button("scores")
    async def press_standings(self, ask: Ask, match_id: int) -> None:
        casual = (await ask.manager.get(ask.server, match_id)).kind == "casual"
        scope = _season(ask) if casual else totals.tournament_scope(match_id)
        await ask.send(await _page(ask, scope, 0, public=False))

    @button("page")
    async def turn_page(self, ask: Ask, match_id: int, scope: str, asker: int, number: int) -> None:
        """Whoever asked turns the page for everyone. Others get their own, with their own place."""
        shared = asker == ask.user and not ask.in_place
        screen = await _page(ask, scope, number, public=shared)
        await (ask.edit(screen) if shared else ask.show(screen))
