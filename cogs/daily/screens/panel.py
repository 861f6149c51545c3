"""These functions draw a person's panel before, during and after their try."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.platform.formatter import Formatter, in_rows
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Button, Screen, small_print
from bot.storage.rankings import Place
from bot.storage.results import Result
from bot.wording.dates import in_words
from cogs.daily.screens import text
from cogs.standings import rating_text
from cogs.standings.screens import void_mark, with_points
from cogs.table import buttons, par, results, table_text
from cogs.table.frame import Frame
from cogs.table.panel import WAITING, YOUR_MOVE, panel, shared_parts
from engine.daily.deals import SETS
from engine.daily.views import SetResult, TryView
from engine.events import Ending
from engine.table.views import SeatView


@dataclass(frozen=True, slots=True)
class Standing:
    """This is what a try has brought. Its `result` has points once the day ends."""

    place: Place | None
    players: int
    streak: int
    result: Result | None


def introduction(fmt: Formatter, date: str, ends: float, streak: int) -> Screen:
    """`streak` is the person's up to yesterday."""
    _ = fmt._
    about = paragraphs(
        _(
            "Play three sets against two computers, and win as many rounds as you can. Everyone "
            "here gets the same cards."
        ),
        _("You have one try, of about three minutes. You can break off, and go on with `/daily`.")
        + " "
        + text.when_it_ends(fmt, ends),
        text.streak(fmt, streak) if streak else "",
    )
    rows = (
        (fmt.button(_("Play"), "begin_try", style=ButtonStyle.primary), buttons.rules(fmt)),
        (text.what_counts(fmt), text.earlier_days(fmt)),
    )
    return Screen(text.title(fmt, date), about, rows, YOUR_MOVE)


def in_play(fmt: Formatter, seat: SeatView, frame: Frame) -> Screen:
    shared = shared_parts(fmt, seat.table, 0)
    return panel(fmt, replace(seat, table=shared.table), frame, shared)


def during(fmt: Formatter, view: TryView) -> Screen:
    _ = fmt._
    if view.seat.hand:
        return in_play(fmt, view.seat, Frame(reminders=text.title(fmt, view.date)))
    number = view.seat.table.set_number + 1
    play = fmt.button(_("Play"), "next_set", number, style=ButtonStyle.primary)
    about = paragraphs(
        _set_lines(fmt, view.sets),
        _("Press **Play** for set {number} of {total}.", number=number, total=SETS),
        last_round(fmt, view.seat),
    )
    return Screen(text.title(fmt, view.date), about, ((play, buttons.rules(fmt)),), YOUR_MOVE)


def last_round(fmt: Formatter, seat: SeatView) -> str:
    table = table_text.with_short_names(seat.table)
    return lines(
        table_text.last_winner(fmt, table), table_text.finished_round(fmt, table, large=False)
    )


def _set_lines(fmt: Formatter, sets: Sequence[SetResult]) -> str:
    _ = fmt._

    def line(number: int, each: SetResult) -> str:
        won, expected = text.out_of(fmt, each.won, each.best), par.tenths(fmt, each.par)
        parts = _("Set {number}", number=number), f"**{won}**", _("par {par}", par=expected)
        return " · ".join(parts)

    return lines(*(line(number, each) for number, each in enumerate(sets, 1)))


def result(
    fmt: Formatter, view: TryView, standing: Standing, scores: Button, *, day_over: bool
) -> Screen:
    _ = fmt._
    headline = lines(
        "# " + text.out_of(fmt, view.rounds, view.best),
        _why_unfinished(fmt, view.ending) or _how_good(fmt, view),
    )
    about = paragraphs(
        headline,
        _set_lines(fmt, view.sets),
        lines(
            _place(fmt, standing, day_over=day_over),
            text.streak(fmt, standing.streak) if standing.streak else "",
            rating_text.changed(fmt, view.rating) if view.rating else "",
        ),
        small_print(table_text.last_winner(fmt, table_text.with_short_names(view.seat.table)))
        if view.ending is Ending.PLAYED_OUT
        else "",
    )
    review = (text.review(fmt, view.date, highlighted=True),) if standing.place else ()
    more = text.back_to_today(fmt) if day_over else text.earlier_days(fmt)
    return Screen(
        text.title(fmt, view.date),
        about,
        ((*review, scores), (text.what_counts(fmt), more)),
        WAITING,
        footer=_(rating_text.RATING_IS) if view.rating else "",
    )


def _how_good(fmt: Formatter, view: TryView) -> str:
    _ = fmt._
    if view.rounds == view.best:
        return _("🌟 **Perfect.** No line of play wins more.")
    return _(
        "You won {rounds}, and the best line of play wins {best}.",
        rounds=fmt.rounds(view.rounds),
        best=view.best,
    )


def _why_unfinished(fmt: Formatter, ending: Ending | None) -> str:
    _ = fmt._
    if ending is Ending.ABANDONED:
        return _("The day ended before you had finished, so the rest counts as lost.")
    if ending is Ending.INTERRUPTED:
        return _("The bot was away before you had finished, so only your finished sets are rated.")
    return ""


def _place(fmt: Formatter, standing: Standing, *, day_over: bool) -> str:
    _ = fmt._
    own = standing.result
    if standing.place is None:
        return void_mark(fmt, own.voided_by) if own and own.voided_by is not None else ""
    among = f"**{results.place_among(fmt, standing.place.rank, standing.players)}**"
    if not day_over:
        return _("Your place so far: {place}", place=among)
    return _("Your place: {line}", line=with_points(fmt, among, own.points if own else 0))


def earlier_days(fmt: Formatter, views: Sequence[TryView]) -> Screen:
    _ = fmt._
    days = (
        fmt.button(
            f"{in_words(_, view.date)} · {text.out_of(fmt, view.rounds, view.best)}",
            "day_result",
            view.date,
        )
        for view in views
    )
    about = _("Pick a day to see your result and review it. A day can be reviewed for a week.")
    return Screen(
        _("Earlier days"),
        about if views else _("You have not played the daily deal in the past week."),
        (*in_rows(list(days), 2), (text.back_to_today(fmt),)),
        WAITING,
    )
