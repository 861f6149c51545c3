"""A game's score follows a player who is moved, or who loses their seat and comes back."""

from collections import Counter
from dataclasses import replace

from engine.exercise.state import Exercise
from engine.table.state import Seat, Table


def credit_scores_owed(exercise: Exercise) -> Exercise:
    """Add what is owed to each player who has a seat or waits for one. The rest stays owed."""
    tables = exercise.tables
    sets = Counter(player for table in tables for player in table.sets_owed)
    rounds = Counter(player for table in tables for player in table.rounds_owed)
    if not (sets or rounds):
        return exercise
    seated = {seat.player.number for table in tables for seat in table.seats + table.waiting}
    if seated.isdisjoint(sets + rounds):
        return exercise

    def credited(seat: Seat) -> Seat:
        player = seat.player.number
        return replace(seat, sets=seat.sets + sets[player], rounds=seat.rounds + rounds[player])

    def settled(table: Table) -> Table:
        return replace(
            table,
            seats=tuple(map(credited, table.seats)),
            waiting=tuple(map(credited, table.waiting)),
            sets_owed=tuple(player for player in table.sets_owed if player not in seated),
            rounds_owed=tuple(player for player in table.rounds_owed if player not in seated),
        )

    return replace(exercise, tables=tuple(map(settled, tables)))
