"""Compare each player's set with par."""

from engine.computer.par import pars
from engine.events import Outcome
from engine.table.state import Table


def outcomes(table: Table) -> tuple[Outcome, ...]:
    """The set must be over, whether it was played out or cut short."""
    if not table.public_rules:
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
                r.winner == index and (r.earned or seat.player.computer) for r in table.rounds
            ),
            par=par[index],
            own_cards=sum(play.by_person and play.seat == index for play in plays),
        )
        for index, seat in enumerate(table.seats)
    )
