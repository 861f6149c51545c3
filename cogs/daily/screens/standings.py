"""These functions draw a day's public message and its standings. Neither shows a card."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.platform.formatter import Formatter
from bot.platform.markup import escape, lines, paragraphs
from bot.platform.message import Screen, small_print
from bot.storage.pages import Page, PageQuery
from bot.storage.rankings import Place
from cogs.daily.screens import text
from cogs.standings import screens
from cogs.table import buttons, results
from cogs.table.board import TABLE_GREEN
from engine.daily.state import Day

# With long names, more would not fit a phone.
PLACES_SHOWN = 10


def _line(fmt: Formatter, place: Place, *, best: int, medal: bool, points: int = 0) -> str:
    write = results.podium_line if medal else results.ranked_line
    score = screens.with_points(fmt, text.out_of(fmt, place.score, best), points)
    return write(place.rank, escape(place.name), score)


def message(
    fmt: Formatter, day: Day, top: Sequence[Place], size: int, points: Mapping[int, int]
) -> Screen:
    """There are no medals until the day is over, and without someone else to beat."""
    _, medals, more = fmt._, day.over and size > 1, size - PLACES_SHOWN
    places = lines(
        *(
            _line(fmt, place, best=day.best, medal=medals, points=points.get(place.user, 0))
            for place in top[:PLACES_SHOWN]
        ),
        _.ngettext("And {count} more player.", "And {count} more players.", more)
        if more > 0
        else "",
    )
    if day.over:
        about = lines(f"**{_('Final standings')}**", places or _("Nobody has played yet."))
        rest = small_print(_("**Play** opens today's deal."))
        row = [text.play_today(fmt), text.review(fmt, day.date), buttons.scores(fmt)]
    else:
        about = paragraphs(
            _("Everyone gets the same cards today. How many rounds can you win?"),
            places or _("Nobody has finished yet."),
        )
        rest = small_print(text.when_it_ends(fmt, day.ends))
        row = [text.play_today(fmt), buttons.scores(fmt)]
    return Screen(text.title(fmt, day.date), paragraphs(about, rest), (tuple(row),), TABLE_GREEN)


def page(
    fmt: Formatter,
    date: str,
    day: Day | None,
    places: Page[Place],
    query: PageQuery,
    *,
    earlier: str | None,
    later: str | None,
) -> Screen:
    """`earlier` and `later` are the dates that its buttons lead to."""
    _, scope = fmt._, query.scope.partition(" ")[0]

    def line(fmt: Formatter, place: Place) -> str:
        return _line(fmt, place, best=day.best if day else 0, medal=False)

    title, asker = text.title(fmt, date), query.asker
    screen = screens.standings(fmt, title, places, line, query._replace(scope=f"{scope} {date}"))
    if not places.lines:
        screen = replace(screen, text=_("Nobody has finished yet. `/daily` opens today's deal."))
    others = ((_("Earlier day"), earlier), (_("Later day"), later))
    row = tuple(fmt.button(label, "page", f"{scope} {to}", asker, 0) for label, to in others if to)
    return replace(screen, rows=(*screen.rows, row))
