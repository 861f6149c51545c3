"""These functions draw a page of a card night's standings, and one player's games in it."""

from dataclasses import replace
from functools import partial

from bot.matches.manager import Manager
from bot.matches.records import Match
from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Screen
from bot.storage import results, totals
from bot.storage.database import Database
from bot.storage.pages import PageQuery, page_among
from cogs.card_night.screens import text
from cogs.standings.screens import standings, void_mark, with_points, with_voids
from cogs.table import par
from engine.card_night import scores
from engine.card_night.scores import Place
from engine.card_night.state import CardNight
from engine.card_night.values import OwnGame
from engine.card_night.views import night_view
from engine.errors import Reason, UserError


async def standings_page(
    fmt: Formatter, manager: Manager, match: Match[CardNight], query: PageQuery
) -> Screen:
    """The state keeps the names that players had at the end, so current ones are looked up."""
    _, view, database = fmt._, night_view(match.state), manager.store.database
    voids = await results.void_ones(database, match.server, match.id)
    banned = {user for user in match.state.names if manager.bans.is_banned(match.server, user)}
    places = scores.standings(match.state, banned | {result.user for result in voids})

    async def named(place: Place) -> Place:
        name = await totals.name_of(database, match.server, place.player.user or 0)
        return replace(place, player=replace(place.player, name=name or place.player.name))

    own = next((place for place in places if place.player.user == query.asker), None)
    page = page_among(places, query.number, own and await named(own))
    page = replace(page, lines=tuple([await named(place) for place in page.lines]))
    title = _("Standings") + f" · {text.name(fmt, view)}"
    line = partial(text.place_line, scoring=view.options.scoring)
    screen = standings(fmt, title, page, line, query)
    if not view.places:
        ended = text.why_it_ended(fmt, view) if view.ending else ""
        screen = replace(screen, text=paragraphs(ended, text.no_places(fmt, view)))
    else:
        mine = text.own_games_button(replace(fmt, match_id=match.id))
        screen = replace(screen, rows=(*screen.rows, (mine,)), footer=text.ranked_by(fmt, view))
    return with_voids(fmt, screen, voids, any_left=bool(places))


async def own_games(
    fmt: Formatter, database: Database, match: Match[CardNight], user: int
) -> Screen:
    _, entrant = fmt._, match.state.find(user)
    if entrant is None or entrant.score is None:
        raise UserError(Reason.NO_OWN_GAMES)
    played, seated = {each.game: each for each in entrant.games}, dict(entrant.path)

    def line(game: int) -> str:
        heading = _("Game {number} of {total}", number=game, total=match.state.options.games)
        if game in played:
            return f"**{heading}** · {_own_game(fmt, played[game])}"
        # Nights from earlier releases have a seat for each game, but no result.
        return "" if game in seated else f"**{heading}** · " + _("not played")

    result, note = await results.of_person(database, match.id, user), ""
    if result and result.voided_by is not None:
        note = void_mark(fmt, result.voided_by)
    elif result and result.rank:
        note = _("Your place: {line}", line=with_points(fmt, f"**#{result.rank}**", result.points))
    games = lines(*map(line, range(1, len(match.state.scored) + 1)))
    title = _("My games") + f" · {text.name(fmt, night_view(match.state))}"
    return Screen(title, paragraphs(note, games))


def _own_game(fmt: Formatter, own: OwnGame) -> str:
    _ = fmt._
    result = fmt.rounds(own.rounds) + " · " + _("par {par}", par=par.tenths(fmt, own.par))
    return f"{result} 🏆" if own.won else result
