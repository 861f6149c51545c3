from collections import Counter

from engine.events import SetEnded
from engine.rules import hand_size
from engine.table.outcomes import outcomes
from engine.table.state import Table


def set_result(table: Table, stopped_by: int | None = None) -> SetEnded:
    """Everyone tied for most rounds wins, provided more than half of the set was played.

    A winner earns it only if the rounds that they won themselves match every other seat's.
    """
    numbers = [player.number for player in table.players]
    computers = {player.number for player in table.players if player.computer}

    awarded = {
        r: (r.taken_along or numbers[r.winner], r.card_of(r.winner))
        for r in table.rounds
        if r.winner is not None
    }
    won = Counter(player for player, _ in awarded.values())
    own = Counter(player for finished, (player, _) in awarded.items() if finished.earned)
    decided = 2 * len(table.rounds) > hand_size(len(table.seats))
    best = [p for p in dict.fromkeys((*numbers, *won)) if decided and won[p] == _most_rounds(won)]
    earned = (player for player in best if own[player] >= _most_rounds(won, but=player))
    cards = (numbers[play.seat] for r in table.rounds for play in r.plays if play.by_person)
    return SetEnded(
        table=table.number,
        game=table.game,
        number=table.set_number,
        rounds=tuple(map(awarded.get, table.rounds)),
        winners=tuple(best),
        present=tuple(sorted({*cards, *table.moved_away} - computers)) if table.counts else (),
        earned_by=tuple(earned) if table.counts else (),
        stood_in=tuple(player for player in (won - own).elements() if player not in computers),
        outcomes=outcomes(table),
        given_up_by=_given_up_by(table, stopped_by),
    )


def _given_up_by(table: Table, stopped_by: int | None) -> tuple[int, ...]:
    if not (table.public_rules and any(seat.hand for seat in table.seats)):
        return ()
    people = (seat for seat in table.seats if seat.player.user)
    return tuple(s.player.number for s in people if not s.by_person or s.player.user == stopped_by)


def _most_rounds(won: Counter[int], *, but: int | None = None) -> int:
    """Return at least one, as nobody wins a set without a round."""
    return max([1, *(rounds for player, rounds in won.items() if player != but)])
