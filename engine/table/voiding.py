"""Taking back a set that its players were kept from finishing."""

from dataclasses import replace

from engine.events import SetVoided
from engine.step import Step
from engine.table.state import Stage, Table


def void_set(table: Table, step: Step) -> Table:
    """The set in play counts for nothing: not at the table, in the totals or in a rating."""
    if table.stage is not Stage.PLAYING:
        return table
    credited = []
    for finished in table.rounds:
        assert finished.winner is not None, "only a silent table leaves a round unscored"
        seat = table.seats[finished.winner]
        stood_in = not (seat.player.computer or finished.won_in_person)
        table = table.with_seat(
            finished.winner, rounds=seat.rounds - 1, rounds_stood_in=seat.rounds_stood_in - stood_in
        )
        if finished.won_in_person:
            credited.append(seat.player.number)
    step.emit(SetVoided(table.number, tuple(credited)))
    # A table with no `previous` round has no result to show.
    previous = table.previous if table.set_number > 1 else None
    return replace(table, rounds=(), plays=(), previous=previous)
