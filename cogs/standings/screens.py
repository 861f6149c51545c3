"""These functions draw standings."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace

from bot.platform.formatter import Formatter, page_buttons, page_number
from bot.platform.markup import escape, lines, paragraphs, short_list
from bot.platform.message import Button, Screen
from bot.storage.pages import L, Page, PageQuery
from bot.storage.rankings import Place
from bot.storage.results import Result
from bot.storage.totals import Line
from cogs.standings.rating_text import HOW_TO_BE_RATED, RATING_IS
from cogs.table.results import ranked_line, standing
from engine.phrases import N_

RATING = "rating"
LEAGUE = "league"
POINTS_ARE = N_(
    "A daily deal gives one league point, and one more for each person who finishes below you. A "
    "card night gives three times that."
)
MOST_VOIDS_NAMED = 10


def standings(
    fmt: Formatter,
    title: str,
    page: Page[L],
    write: Callable[[Formatter, L], str],
    query: PageQuery,
) -> Screen:
    _ = fmt._
    text = lines(*(write(fmt, line) for line in page.lines)) or _("Nobody has played yet.")
    own = ""
    if page.own and not query.public:
        own = _("Your place: {line}", line=write(fmt, page.own))
    elif page.own and page.own not in page.lines:
        own = _("Asked for by {line}", line=write(fmt, page.own))
    paging: tuple[Button, ...] = ()
    if page.pages > 1:
        title += " · " + page_number(fmt, page.number, page.pages)
        paging = page_buttons(fmt, page.number, page.pages, "page", query.scope, query.asker)
    return Screen(title, paragraphs(text, own), (paging,))


def ratings(fmt: Formatter, title: str, page: Page[Place], query: PageQuery) -> Screen:
    _ = fmt._
    screen = standings(fmt, title, page, _rating_line, query)
    if not page.lines:
        screen = replace(screen, text=_("Nobody is rated yet.") + " " + _(HOW_TO_BE_RATED))
    return replace(screen, footer=_(RATING_IS))


def points(fmt: Formatter, count: int) -> str:
    _ = fmt._
    return _.ngettext("{count} point", "{count} points", count)


def with_points(fmt: Formatter, score: str, count: int) -> str:
    return f"{score} · {points(fmt, count)}" if count else score


def void_mark(fmt: Formatter, moderator: str) -> str:
    """The name is empty if the moderator has been erased."""
    _ = fmt._
    if not moderator:
        return _("Voided by a moderator")
    return _("Voided by {moderator}", moderator=escape(moderator))


def with_voids(
    fmt: Formatter, screen: Screen, voids: Sequence[Result], *, any_left: bool
) -> Screen:
    """Name the void results under an event's standings, or in their place if none is left."""
    if not voids:
        return screen
    names, marks = (
        [f"~~{escape(each.name)}~~" for each in voids],
        {v.voided_by or "" for v in voids},
    )
    who = ", ".join(void_mark(fmt, moderator) for moderator in sorted(marks)[:MOST_VOIDS_NAMED])
    note = f"🚫 {who}: {short_list(names, MOST_VOIDS_NAMED)}"
    return replace(screen, text=paragraphs(screen.text if any_left else "", note))


def league(
    fmt: Formatter, title: str, page: Page[Place], query: PageQuery, champions: Container[int]
) -> Screen:
    _ = fmt._

    def line(fmt: Formatter, place: Place) -> str:
        cup = " 🏆" if place.user in champions else ""
        return ranked_line(place.rank, escape(place.name) + cup, points(fmt, place.score))

    screen = standings(fmt, title, page, line, query)
    if not page.lines:
        screen = replace(screen, text=_("Nobody has points yet. `/daily` opens today's deal."))
    return replace(screen, footer=_(POINTS_ARE))


def totals_line(fmt: Formatter, line: Line) -> str:
    return standing(fmt, line.rank, escape(line.name), line.sets, line.rounds)


def _rating_line(fmt: Formatter, line: Place) -> str:
    return ranked_line(line.rank, escape(line.name), str(line.score))
