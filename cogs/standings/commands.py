"""This cog answers `/standings` and `/stats`."""

import re
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.matches.records import Match
from bot.platform.client import Kwikslag
from bot.platform.formatter import in_rows
from bot.platform.message import Button, Row, Screen
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request, clean_name
from bot.platform.requests.router import RoutedCog, button, with_request
from bot.storage import league, ratings, totals
from bot.storage.pages import PageQuery
from cogs.standings import screens
from cogs.standings.kind import kind_with_scope, standings_kinds
from cogs.standings.pages import standings_page
from cogs.standings.points import own_points
from cogs.standings.profile import profile
from cogs.tournaments import tournament_option
from cogs.tournaments.kind import TournamentKind, played_tournaments, tournament_kinds
from engine.errors import Reason, require
from engine.phrases import N_
from engine.players import Person

# A button with this scope leads to the last tournament that ranked anyone.
LAST_TOURNAMENT = "last"


def _current_season(request: Request) -> int:
    return request.manager.season(request.server)


def _current_scope(request: Request) -> str:
    return totals.season_scope(_current_season(request))


def _season_in(scope: str) -> int | None:
    found = re.fullmatch(rf"(?:season|{screens.LEAGUE}) ([0-9]{{1,9}})", scope)
    return int(found[1]) if found else None


def _title(request: Request, scope: str) -> str:
    _, season = request._, _season_in(scope)
    if season and scope.startswith(screens.LEAGUE):
        return _("League, season {number}", number=season)
    if season:
        return _("Season {number}", number=season)
    return {totals.ALL_TIME: _("All time"), screens.RATING: _("Rating")}.get(scope, _("Tournament"))


async def _page(request: Request, scope: str, number: int, *, public: bool) -> Screen:
    if public:
        request._ = request.shared_language
    if scope == LAST_TOURNAMENT:
        scope = totals.tournament_scope(await _last_tournament(request))
    _, fmt, season = request._, request.formatter(), _season_in(scope)
    title = f"{_('Standings')} · {_title(request, scope)}"
    database, server, user = request.database, request.server, request.user
    query = PageQuery(scope, number, user, public)
    if kind := kind_with_scope(request.bot, scope):
        screen = await kind.standings(fmt, server, query)
    elif scope == screens.RATING:
        page = await ratings.ranking(database, server).page(number, user)
        screen = screens.ratings(fmt, title, page, query)
    elif season and scope.startswith(screens.LEAGUE):
        page = await league.ranking(database, server, season).page(number, user)
        champions = await league.champions(database, server, season)
        screen = screens.league(fmt, title, page, query, champions)
    else:
        screen = await standings_page(request.bot, fmt, server, title, query)
    # Whoever is in an exercise has no use for the others.
    if totals.tournament_of(scope) and (own := request.own_match) and own.state.keeps_secret:
        return screen
    rows = (*screen.rows, _season_buttons(request, scope), *await _scope_buttons(request, scope))
    return replace(screen, rows=rows)


def _season_buttons(request: Request, scope: str) -> tuple[Button, ...]:
    _, fmt, season = request._, request.formatter(), _season_in(scope)
    if season is None:
        return ()
    name = scope.partition(" ")[0]
    others = ((_("Earlier season"), season - 1), (_("Later season"), season + 1))
    row = [
        fmt.button(label, "page", f"{name} {to}", request.user, 0)
        for label, to in others
        if 1 <= to <= _current_season(request)
    ]
    mine = [fmt.button(_("My points"), "own_points", season, 0)] if name == screens.LEAGUE else []
    return *mine, *row


async def _scope_buttons(request: Request, scope: str) -> tuple[Row, ...]:
    """Lead to every other kind of standings."""
    _, season = request._, _season_in(scope) or _current_season(request)
    labels = {f"{screens.LEAGUE} {season}": _("League")}
    labels |= {kind.scope: _(kind.scope_label) for kind in standings_kinds(request.bot)}
    totalled = totals.season_scope(season), totals.ALL_TIME, screens.RATING
    labels |= {each: _title(request, each) for each in totalled}
    last = await anext(played_tournaments(request.bot, request.server), None)
    if last and not totals.tournament_of(scope):
        labels[LAST_TOURNAMENT] = _("Last tournament")
    others = (to for to in labels if to.partition(" ")[0] != scope.partition(" ")[0])
    fmt = request.formatter()
    return in_rows([fmt.button(labels[to], "page", to, request.user, 0) for to in others], 3)


def _tournament_in_play(request: Request) -> Match | None:
    """Prefer a tournament in this channel."""
    kinds = tournament_kinds(request.bot)
    playing = (match for kind in kinds for match in kind.in_play(request.server))
    return min(playing, key=lambda match: match.channel != request.channel, default=None)


async def _last_tournament(request: Request) -> int:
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
        current = _current_season(request)
        require((season or current) <= current, Reason.NO_SUCH_SEASON)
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
            chosen = f"{screens.LEAGUE} {season or current}"
        elif scope == "tournament" or (scope is None and season is None and playing):
            chosen = totals.tournament_scope(
                playing.id if playing else await _last_tournament(request)
            )
        else:
            chosen = totals.season_scope(season or current)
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
        require(not request.manager.bans.is_banned(request.server, who.id), Reason.PLAYER_BANNED)
        person = Person(who.id, clean_name(who.display_name, who.name))
        if isinstance(who, discord.Member):
            await request.manager.rename(request.server, person)
        scopes = {
            scope: _title(request, scope) for scope in (_current_scope(request), totals.ALL_TIME)
        }
        await request.send(await profile(request, person, scopes))

    @button("scores", Who.ANYONE)
    async def press_standings(self, request: Request, match: Match) -> None:
        if isinstance(request.sync.kind_of(match), TournamentKind):
            scope = totals.tournament_scope(match.id)
        else:
            scope = totals.season_scope(match.season) if match.season else _current_scope(request)
        await request.send(await _page(request, scope, 0, public=False))

    @button("page", Who.ANYONE)
    async def turn_page(
        self, request: Request, no_match: int, scope: str, asker: int, number: int
    ) -> None:
        """Whoever asked turns the page for everyone. Others get their own, with their own place."""
        shared = asker == request.user and not request.in_place
        screen = await _page(request, scope, number, public=shared)
        await (request.edit(screen) if shared else request.show(screen))

    @button("own_points", Who.ANYONE)
    async def press_my_points(
        self, request: Request, no_match: int, season: int, page: int
    ) -> None:
        await request.show(await own_points(request, season, page))
