"""This module fetches a page of the standings of a season, of all time, or of a tournament."""

from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.kind import kind_of
from bot.platform.message import Screen
from bot.storage import totals
from bot.storage.pages import PageQuery
from cogs.standings import screens
from cogs.tournaments.kind import TournamentKind


async def standings_page(
    bot: Kwikslag, fmt: Formatter, server: int, title: str, query: PageQuery
) -> Screen:
    """A tournament that has nothing in the totals is asked for its own standings."""
    database = bot.manager.store.database
    page = await totals.page_of(database, server, query.scope, query.number, query.asker)
    if not page.lines and (match_id := totals.tournament_of(query.scope)):
        match = await bot.manager.get(server, match_id)
        kind = kind_of(bot, match)
        if isinstance(kind, TournamentKind) and (
            own := await kind.standings(fmt, match, title, query)
        ):
            return own
    return screens.standings(fmt, title, page, screens.totals_line, query)
