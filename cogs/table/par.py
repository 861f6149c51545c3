"""These texts describe par and ratings. The exercise never shows them."""

from collections.abc import Iterable, Mapping

from babel.numbers import format_decimal

from bot.platform.formatter import Formatter, lines
from bot.platform.message import small_print
from engine.events import Outcome, RatingChange
from engine.phrases import N_
from engine.players import Player
from engine.rules import hand_size
from engine.table.views import TableView

PAR = N_("Par is the rounds that an average player would win with your hand, in that deal.")


def _sign(value: float) -> str:
    """Use a true minus sign, since a hyphen at the start of a line would make a list."""
    return "+" if value > 0 else "−" if value < 0 else "±"


def tenths(fmt: Formatter, value: float, *, signed: bool = False) -> str:
    return (_sign(value) if signed else "") + format_decimal(abs(value), "0.0", locale=fmt._.locale)


def above_par(fmt: Formatter, outcome: Outcome) -> str:
    return tenths(fmt, outcome.above_par, signed=True)


def rounds_and_par(fmt: Formatter, outcome: Outcome) -> str:
    _ = fmt._
    return _("won {count}, par {par}", count=outcome.rounds, par=tenths(fmt, outcome.par))


def new_rating(fmt: Formatter, rated: RatingChange) -> str:
    _ = fmt._
    change = f"{_sign(rated.change)}{abs(rated.change)}"
    text = _("rating {rating} ({change})", rating=rated.rating, change=change)
    return text.replace(" ", "\u00a0")


def against_par(
    fmt: Formatter,
    outcomes: Mapping[Player, Outcome],
    ratings: Iterable[RatingChange],
    *,
    rounds: int,
    explain: bool,
) -> str:
    """List everyone's result, best first. A set that was cut short shows only the new ratings."""
    _ = fmt._
    if not outcomes:
        return ""
    changes = {each.player: new_rating(fmt, each) for each in ratings}
    rated = {player: changes[player.number] for player in outcomes if player.number in changes}
    full = hand_size(len(outcomes))
    note = _partial_rating_note(
        fmt, [player for player in rated if outcomes[player].own_cards < full]
    )
    if rounds < full:
        changed = (f"{fmt.name(player)} · {text}" for player, text in rated.items())
        unrated = _("A set that someone else cuts short is not rated.")
        return lines(*changed, note, unrated)

    def line(player: Player) -> str:
        parts = fmt.name(player), rounds_and_par(fmt, outcomes[player]), rated.get(player)
        return f"**{above_par(fmt, outcomes[player])}** " + " · ".join(filter(None, parts))

    best_first = sorted(outcomes, key=lambda player: -outcomes[player].above_par)
    heading = _("**Against par**")
    return lines(heading, _(PAR) if explain else "", *map(line, best_first), note)


def _partial_rating_note(fmt: Formatter, players: list[Player]) -> str:
    _, names = fmt._, fmt.names(players)
    return names and _("Rated on the rounds won before a stand-in or a stop: {names}.", names=names)


def at_table(fmt: Formatter, view: TableView, *, explain: bool) -> str:
    """List the results of a table whose set is over."""
    outcomes = {seat.player: seat.outcome for seat in view.seats if seat.outcome and view.rounds}
    ratings = (seat.rating for seat in view.seats if seat.rating)
    return against_par(fmt, outcomes, ratings, rounds=len(view.rounds), explain=explain)


def own_result(fmt: Formatter, view: TableView, user: int, *, explain: bool) -> str:
    """Describe the player's own set in full, and the others' in brief."""
    _ = fmt._
    outcomes = [(seat, seat.outcome) for seat in view.seats if seat.outcome]
    outcomes.sort(key=lambda each: -each[1].above_par)
    own = next((seat for seat, _outcome in outcomes if seat.player.user == user), None)
    if own is None or len(view.rounds) < view.rounds_in_set:
        return ""
    others = (
        f"{fmt.name(seat.player)}\u00a0{above_par(fmt, outcome)}"
        for seat, outcome in outcomes
        if seat is not own
    )
    stood_in = own.rating and own.outcome and own.outcome.own_cards < view.rounds_in_set
    return lines(
        _("**Against par**"),
        _in_short(fmt, own.outcome),
        new_rating(fmt, own.rating) if own.rating else "",
        small_print(
            lines(
                _partial_rating_note(fmt, [own.player] if stood_in else []),
                _(PAR) if explain else "",
                " · ".join(others),
            )
        ),
    )


def last_game(fmt: Formatter, outcome: Outcome | None) -> str:
    _ = fmt._
    return _("Last game: {result}", result=_in_short(fmt, outcome)) if outcome else ""


def _in_short(fmt: Formatter, outcome: Outcome | None) -> str:
    return f"**{above_par(fmt, outcome)}** · {rounds_and_par(fmt, outcome)}" if outcome else ""
