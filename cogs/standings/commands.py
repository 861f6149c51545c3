"""This cog answers `/standings` and `/stats`."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.matches.records import Match
from bot.platform.client import Kwikslag
from bot.platform.message import Screen
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request, clean_name
from bot.platform.requests.router import RoutedCog, button, with_request
from bot.storage import league, ratings, totals
from cogs.standings import screens
from cogs.standings.kind import kind_with_scope
from cogs.standings.pages import standings_page
from cogs.standings.profile import profile
from cogs.tournaments import tournament_option
from cogs.tournaments.kind import PageQuery, TournamentKind, played_tournaments, tournament_kinds
from engine.errors import Reason, require
from engine.phrases import N_
from engine.players import Person


def _season(request: Request) -> str:
    return totals.season_scope(request.manager.servers[request.server].season)


def _title(request: Request, scope: str) -> str:
    _ = request._
    kind, _space, number = scope.partition(" ")
    if kind == "season":
        return _("Season {number}", number=number)
    if kind == screens.LEAGUE:
        return _("League, season {number}", number=number)
    return {totals.ALL_TIME: _("All time"), screens.RATING: _("Rating")}.get(scope, _("Tournament"))


async def _page(request: Request, scope: str, number: int, *, public: bool) -> Screen:
    if public:
        request._ = request.shared_language
    _, fmt = request._, request.formatter()
    title = f"{_('Standings')} · {_title(request, scope)}"
    database, server, user = request.manager.store.database, request.server, request.user
    query = PageQuery(scope, number, user, public)
    if kind := kind_with_scope(request.bot, scope):
        return await kind.standings(fmt, server, query)
    if scope == screens.RATING:
        page = await ratings.ranking(database, server).page(number, user)
        screen = screens.ratings(fmt, title, page, user, public=public)
    elif season := screens.league_season(scope):
        page = await league.ranking(database, server, season).page(number, user)
        screen = screens.league(fmt, title, page, query)
    else:
        screen = await standings_page(request.bot, fmt, server, title, query)
    if totals.tournament_of(scope):
        return screen
    others = (s for s in (_season(request), totals.ALL_TIME, screens.RATING) if s != scope)
    switches = tuple(fmt.button(_title(request, s), "page", s, user, 0) for s in others)
    return replace(screen, rows=(*screen.rows, switches))


def _tournament_in_play(request: Request) -> Match | None:
    """Prefer a tournament in this channel."""
    kinds = tournament_kinds(request.bot)
    playing = (match for kind in kinds for match in kind.in_play(request.server))
    return min(playing, key=lambda match: match.channel != request.channel, default=None)


async def _latest(request: Request) -> int:
    """Return the last tournament in which anyone was ranked, or else the last that was dealt."""
    last = 0
    async for played in played_tournaments(request.bot, request.server):
        last = last or played.match_id
        match = await request.manager.get(request.server, played.match_id)
        kind = request.sync.kind_of(match)
        if isinstance(kind, TournamentKind) and kind.ranks_anyone(match):
            return match.id
    require(last, Reason.NO_TOURNAMENT_PLAYED)
    return last


class StandingsCog(RoutedCog):
    @app_commands.command(description=N_("Post this server's standings."))
    @app_commands.describe(
        scope=N_("Which results to count."),
        season=N_("An earlier season."),
        tournament=N_("An earlier tournament."),
    )
    @with_request
    async def standings(
        self,
        request: Request,
        scope: Literal["tournament", "season", "all-time", "rating", "daily", "league"]
        | None = None,
        season: app_commands.Range[int, 1] | None = None,
        tournament: str | None = None,
    ) -> None:
        present = request.manager.servers[request.server].season
        require((season or present) <= present, Reason.NO_SUCH_SEASON)
        playing = _tournament_in_play(request)
        if tournament is not None:
            past = played_tournaments(request.bot, request.server)
            named = await tournament_option.match_id_of(request.interaction, past, tournament)
            chosen = totals.tournament_scope(named)
        elif scope == "all-time":
            chosen = totals.ALL_TIME
        elif scope in ("rating", "daily"):
            chosen = scope
        elif scope == "league":
            chosen = f"{screens.LEAGUE} {season or present}"
        elif scope == "tournament" or (scope is None and season is None and playing):
            chosen = totals.tournament_scope(playing.id if playing else await _latest(request))
        else:
            chosen = totals.season_scope(season or present)
        await request.send(await _page(request, chosen, 0, public=True), public=True)

    @standings.autocomplete("tournament")
    async def offer_tournaments(
        self, interaction: discord.Interaction[Kwikslag], typed: str
    ) -> list[app_commands.Choice[str]]:
        past = played_tournaments(interaction.client, interaction.guild_id or 0)
        return await tournament_option.choices(interaction, past, typed)

    @app_commands.command(description=N_("See how one player has done."))
    @app_commands.describe(player=N_("Which player."))
    @with_request
    async def stats(self, request: Request, player: discord.User | None = None) -> None:
        who = player or request.interaction.user
        person = Person(who.id, clean_name(who.display_name, who.name))
        if isinstance(who, discord.Member):
            await request.manager.rename(request.server, person)
        scopes = {scope: _title(request, scope) for scope in (_season(request), totals.ALL_TIME)}
        await request.send(await profile(request, person, scopes))

    @button("scores", Who.ANYONE)
    async def press_standings(self, request: Request, match: Match) -> None:
        if isinstance(request.sync.kind_of(match), TournamentKind):
            scope = totals.tournament_scope(match.id)
        else:
            scope = totals.season_scope(match.season) if match.season else _season(request)
        await request.send(await _page(request, scope, 0, public=False))

    @button("page", Who.ANYONE)
    async def turn_page(
        self, request: Request, no_match: int, scope: str, asker: int, number: int
    ) -> None:
        """Whoever asked turns the page for everyone. Others get their own, with their own place."""
        shared = asker == request.user and not request.in_place
        screen = await _page(request, scope, number, public=shared)
        await (request.edit(screen) if shared else request.show(screen))
