"""These functions draw standings."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.platform.formatter import Formatter, escape, lines, page_buttons, page_number, paragraphs
from bot.platform.message import Button, Screen
from bot.storage.pages import L, Page
from bot.storage.ratings import RatingLine
from bot.storage.totals import Line
from cogs.standings.rating_text import HOW_TO_BE_RATED, RATING_IS
from cogs.table.results import MEDALS, podium_line, ranked_line, standing

RATING = "rating"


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


def ratings(
    fmt: Formatter, title: str, page: Page[RatingLine], asker: int, *, public: bool
) -> Screen:
    _ = fmt._
    screen = standings(fmt, title, page, _rating_line, RATING, asker, public=public)
    if not page.lines:
        screen = replace(screen, text=_("Nobody is rated yet.") + " " + _(HOW_TO_BE_RATED))
    return replace(screen, footer=_(RATING_IS))


def totals_line(fmt: Formatter, line: Line) -> str:
    return standing(fmt, line.rank, escape(line.name), line.sets, line.rounds)


def _rating_line(fmt: Formatter, line: RatingLine) -> str:
    return ranked_line(line.rank, escape(line.name), str(line.rating))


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
