"""Rounds against par, and ratings, in words. None of it is ever shown in the exercise."""

from collections.abc import Mapping

from babel.numbers import format_decimal

from bot.platform.message import small
from cogs.screens.formatter import Formatter, lines
from engine.events import Outcome, RatingChange, SetEnded
from engine.phrases import N_
from engine.players import Player
from engine.rules import hand_size

PAR = N_("Par is the rounds that an average player would win with your hand, in that deal.")


def _sign(value: float) -> str:
    """A true minus, as a hyphen at the start of a line would make a list."""
    return "+" if value > 0 else "−" if value < 0 else "±"


def tenths(fmt: Formatter, value: float, *, signed: bool = False) -> str:
    return _sign(value) * signed + format_decimal(abs(value), "0.0", locale=fmt._.locale)


def rounds_and_par(fmt: Formatter, outcome: Outcome) -> str:
    _ = fmt._
    return _("won {count}, par {par}", count=outcome.rounds, par=tenths(fmt, outcome.par))


def new_rating(fmt: Formatter, rated: RatingChange) -> str:
    _ = fmt._
    change = f"{_sign(rated.change)}{abs(rated.change)}"
    return _("rating {rating} ({change})", rating=rated.rating, change=change)


def given_up(fmt: Formatter, names: str) -> str:
    _ = fmt._
    return _("Rated on the rounds won before a stand-in or a stop: {names}.", names=names)


def against_par(
    fmt: Formatter, ended: SetEnded, players: Mapping[int, Player], *, explain: bool
) -> str:
    """Everyone's, best first. A set that was cut short shows only whose rating it changed."""
    _ = fmt._
    if not ended.outcomes:
        return ""
    ratings = {rated.player: new_rating(fmt, rated) for rated in ended.ratings}
    rounds = hand_size(len(ended.outcomes))
    early = (o.player for o in ended.outcomes if o.player in ratings and o.own_cards < rounds)
    names = fmt.names(players[player] for player in early)
    note = names and given_up(fmt, names)
    if len(ended.rounds) < rounds:
        changed = (f"{fmt.name(players[player])} · {text}" for player, text in ratings.items())
        unrated = _("A set that someone else cuts short is not rated.")
        return lines(*changed, small(lines(note, unrated)))

    def line(outcome: Outcome) -> str:
        above = tenths(fmt, outcome.above_par, signed=True)
        parts = fmt.name(players[outcome.player]), rounds_and_par(fmt, outcome)
        return lines(f"**{above}** " + " · ".join(parts), small(ratings.get(outcome.player, "")))

    best_first = sorted(ended.outcomes, key=lambda outcome: -outcome.above_par)
    heading = _("**Against par**")
    return lines(heading, _(PAR) * explain, *map(line, best_first), small(note))
