"""This module draws a page of a card night's standings."""

from dataclasses import replace
from functools import partial

from bot.matches.records import Match
from bot.platform.formatter import Formatter, paragraphs
from bot.platform.message import Screen
from bot.storage import totals
from bot.storage.database import Database
from bot.storage.pages import page_among
from cogs.card_night.screens import text
from cogs.standings.screens import standings
from cogs.tournaments.kind import PageQuery
from engine.card_night.scores import Place
from engine.card_night.state import CardNight
from engine.card_night.views import night_view


async def standings_page(
    fmt: Formatter, database: Database, match: Match[CardNight], query: PageQuery
) -> Screen:
    """The state keeps the names that players had at the end, so current ones are looked up."""
    _, view = fmt._, night_view(match.state)

    async def named(place: Place) -> Place:
        name = await totals.name_of(database, match.server, place.player.user or 0)
        return replace(place, player=replace(place.player, name=name or place.player.name))

    own = next((place for place in view.places if place.player.user == query.asker), None)
    page = page_among(view.places, query.number, own and await named(own))
    page = replace(page, lines=tuple([await named(place) for place in page.lines]))
    title = _("Standings") + f" · {text.name(fmt, view)}"
    line = partial(text.place_line, scoring=view.options.scoring)
    screen = standings(fmt, title, page, line, query.scope, query.asker, public=query.public)
    if not view.places:
        ended = text.why_it_ended(fmt, view) if view.ending else ""
        return replace(screen, text=paragraphs(ended, text.no_places(fmt, view)))
    return replace(screen, footer=text.ranked_by(fmt, view))
