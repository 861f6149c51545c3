"""The daily deal's screens share these texts and buttons."""

from dataclasses import replace

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.markup import paragraphs, timestamp
from bot.platform.message import Button, Screen
from bot.wording.dates import in_words
from cogs.standings.rating_text import RATING_IS
from cogs.standings.screens import POINTS_ARE
from cogs.table.par import PAR


def title(fmt: Formatter, date: str) -> str:
    _ = fmt._
    return _("Daily deal") + " · " + in_words(_, date)


def out_of(fmt: Formatter, rounds: int, best: int) -> str:
    _ = fmt._
    return _("{rounds} of {best}", rounds=rounds, best=best)


def streak(fmt: Formatter, days: int) -> str:
    _ = fmt._
    return "🔥 " + _.ngettext("Streak: {count} day", "Streak: {count} days", days)


def when_it_ends(fmt: Formatter, ends: float) -> str:
    _, time = fmt._, timestamp(ends, "t")
    return _("The day ends at {time}.", time=time)


def any_day(fmt: Formatter) -> Formatter:
    """Its buttons belong to no match, so they work for as long as their message lasts."""
    return replace(fmt, match_id=0)


def play_today(fmt: Formatter) -> Button:
    _ = fmt._
    return any_day(fmt).button(_("Play"), "daily", style=ButtonStyle.primary)


def back_to_today(fmt: Formatter) -> Button:
    _ = fmt._
    return any_day(fmt).button(_("Today's deal"), "daily")


def review(fmt: Formatter, date: str, *, highlighted: bool = False) -> Button:
    _, style = fmt._, ButtonStyle.primary if highlighted else ButtonStyle.secondary
    return any_day(fmt).button(_("Review"), "review", date, 0, style=style)


def earlier_days(fmt: Formatter) -> Button:
    _ = fmt._
    return any_day(fmt).button(_("Earlier days"), "earlier_days")


def what_counts(fmt: Formatter) -> Button:
    _ = fmt._
    return any_day(fmt).button(_("What counts?"), "daily_counts")


def explanation(fmt: Formatter) -> Screen:
    _ = fmt._
    about = paragraphs(
        _(
            "Your result is the rounds that you won, of the most that any line of play wins "
            "against these computers."
        ),
        _(
            "Your try begins when you see your first hand. Whatever you have not played when the "
            "day ends counts as lost."
        ),
        _("Your streak is the days in a row on which you played."),
        _(POINTS_ARE),
        _(PAR) + " " + _(RATING_IS),
    )
    return Screen(_("What counts?"), about)
