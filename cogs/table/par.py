"""These texts describe par. The exercise never shows them."""

from babel.numbers import format_decimal

from bot.platform.formatter import Formatter
from engine.events import Outcome
from engine.phrases import N_

PAR = N_("Par is the rounds that an average player would win with your hand, in that deal.")


def sign(value: float) -> str:
    """Use a true minus sign, since a hyphen at the start of a line would make a list."""
    return "+" if value > 0 else "−" if value < 0 else "±"


def tenths(fmt: Formatter, value: float, *, signed: bool = False) -> str:
    return (sign(value) if signed else "") + format_decimal(abs(value), "0.0", locale=fmt._.locale)


def against_par(fmt: Formatter, outcome: Outcome) -> str:
    _ = fmt._
    both = _("won {count}, par {par}", count=outcome.rounds, par=tenths(fmt, outcome.par))
    return f"**{tenths(fmt, outcome.above_par, signed=True)}** · {both}"
