"""Compare each player's set with par, and decide how much of it counts for their rating."""

from itertools import takewhile

from engine.computer.par import pars
from engine.events import Outcome
from engine.table.state import Presence, Table


def outcomes(table: Table, stopped_by: int | None) -> tuple[Outcome, ...]:
    """The set must be over, whether it was played out or cut short."""
    if not table.rated:
        return ()
    plays = [*(play for finished in table.rounds for play in finished.plays), *table.plays]
    hands = [
        [*seat.hand, *(play.card for play in plays if play.seat == index)]
        for index, seat in enumerate(table.seats)
    ]
    par = pars(hands, plays[0].seat, table.sheet.rules, table.rng("par"))
    return tuple(
        Outcome(
            player=seat.player.number,
            rounds=sum(
                r.winner == index and (r.won_in_person or seat.player.computer)
                for r in table.rounds
            ),
            par=par[index],
            own_cards=sum(play.by_person and play.seat == index for play in plays),
            rated=_rated_rounds(table, index, stopped_by),
        )
        for index, seat in enumerate(table.seats)
    )


def counts_for_rating(table: Table, index: int) -> bool:
    """A set counts for whoever played their own card in its first round."""
    return table.rated and any(first.play_of(index).by_person for first in table.rounds[:1])


def _rated_rounds(table: Table, index: int, stopped_by: int | None) -> int | None:
    """Whoever gives up their hand keeps the rounds won until then, so giving up never pays."""
    seat = table.seats[index]
    if not counts_for_rating(table, index) or seat.presence is Presence.REMOVED:
        return None
    own = list(takewhile(lambda finished: finished.play_of(index).by_person, table.rounds))
    stood_in = len(own) < len(table.rounds) or not seat.by_person
    cut_short = any(other.hand for other in table.seats)
    if cut_short and not stood_in and seat.player.user != stopped_by:
        return None
    return sum(finished.winner == index for finished in own)
