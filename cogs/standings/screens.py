"""These functions draw standings."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.platform.formatter import Formatter, escape, lines, page_buttons, page_number, paragraphs
from bot.platform.message import Button, Screen
from bot.storage.pages import L, Page
from bot.storage.rankings import Place
from bot.storage.totals import Line
from cogs.standings.rating_text import HOW_TO_BE_RATED, RATING_IS
from cogs.table.results import MEDALS, podium_line, ranked_line, standing
from cogs.tournaments.kind import PageQuery
from engine.phrases import N_

RATING = "rating"
LEAGUE = "league"
POINTS_ARE = N_(
    "Each daily deal that you play gives one point, and one more for each person who finishes "
    "below you. The points come when the day ends."
)


def standings(
    fmt: Formatter,
    title: str,
    page: Page[L],
    write: Callable[[Formatter, L], str],
    scope: str,
    asker: int,
    *,
    public: bool,
) -> Screen:
    """`asker` is 0 for standings that the bot posts by itself."""
    _ = fmt._
    text = lines(*(write(fmt, line) for line in page.lines)) or _("Nobody has played yet.")
    own = ""
    if page.own and not public:
        own = _("Your place: {line}", line=write(fmt, page.own))
    elif page.own and page.own not in page.lines:
        own = _("Asked for by {line}", line=write(fmt, page.own))
    paging: tuple[Button, ...] = ()
    if page.pages > 1:
        title += " · " + page_number(fmt, page.number, page.pages)
        paging = page_buttons(fmt, page.number, page.pages, "page", scope, asker)
    return Screen(title, paragraphs(text, own), (paging,))


def ratings(fmt: Formatter, title: str, page: Page[Place], asker: int, *, public: bool) -> Screen:
    _ = fmt._
    screen = standings(fmt, title, page, _rating_line, RATING, asker, public=public)
    if not page.lines:
        screen = replace(screen, text=_("Nobody is rated yet.") + " " + _(HOW_TO_BE_RATED))
    return replace(screen, footer=_(RATING_IS))


def league_season(scope: str) -> int | None:
    """Return the season in a scope such as `league 3`, or None for any other scope."""
    found = re.fullmatch(rf"{LEAGUE} ([0-9]{{1,9}})", scope)
    return int(found[1]) if found else None


def points(fmt: Formatter, count: int) -> str:
    _ = fmt._
    return _.ngettext("{count} point", "{count} points", count)


def league(fmt: Formatter, title: str, page: Page[Place], query: PageQuery) -> Screen:
    _ = fmt._
    screen = standings(
        fmt, title, page, _league_line, query.scope, query.asker, public=query.public
    )
    if not page.lines:
        screen = replace(screen, text=_("Nobody has points yet. `/daily` opens today's deal."))
    return replace(screen, footer=_(POINTS_ARE))


def _league_line(fmt: Formatter, line: Place) -> str:
    return ranked_line(line.rank, escape(line.name), points(fmt, line.score))


def totals_line(fmt: Formatter, line: Line) -> str:
    return standing(fmt, line.rank, escape(line.name), line.sets, line.rounds)


def _rating_line(fmt: Formatter, line: Place) -> str:
    return ranked_line(line.rank, escape(line.name), str(line.score))


def new_season(fmt: Formatter, number: int, last: Sequence[Line]) -> Screen:
    """`last` is the first page of the season before."""
    _ = fmt._
    placed = (line for line in last if line.rank in MEDALS and line.rounds)
    podium = lines(
        *(
            podium_line(line.rank, escape(line.name), fmt.score(line.sets, line.rounds))
            for line in placed
        )
    )
    text = paragraphs(
        podium and lines(_("The podium of season {number}:", number=number - 1), podium),
        _("The standings start afresh. Ratings carry on."),
    )
    return Screen(_("Season {number} has begun", number=number), text)
