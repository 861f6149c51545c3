"""Every screen that shows a rating explains it with these texts."""

from babel.numbers import format_decimal

from bot.platform.formatter import Formatter
from cogs.table.par import sign
from engine.events import RatingChange
from engine.phrases import N_
from engine.rating import AVERAGE, POINTS_A_ROUND, STARTING_SETS, Record

RATING_IS = N_(
    "A rating is your average against par on card nights and daily deals: 1000 + 300 × rounds "
    "above par ÷ (10 + sets), where a daily set counts as 1.5, and one at a table of 4, 5 or 6 "
    "as 0.6, 0.3 or 0.2."
)
HOW_TO_BE_RATED = N_("Play the daily deal with `/daily`, or a card night, to get a rating.")


def changed(fmt: Formatter, rated: RatingChange) -> str:
    _, change = fmt._, f"{sign(rated.change)}{abs(rated.change)}"
    return _("Your rating: **{rating}** ({change})", rating=rated.rating, change=change)


def worked_out(fmt: Formatter, record: Record) -> str:
    """Put a person's own figures into the sentence's formula."""
    above, sets = (
        format_decimal(abs(value), "0.##", locale=fmt._.locale)
        for value in (record.above_par, record.weight)
    )
    operator = "−" if record.above_par < 0 else "+"
    formula = f"{AVERAGE} {operator} {POINTS_A_ROUND} × {above} ÷ ({STARTING_SETS} + {sets})"
    return f"{formula} = {record.rating}"
