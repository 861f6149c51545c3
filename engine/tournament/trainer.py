"""A trainer's controls: co-trainers, the clock, messages and calls."""

from dataclasses import replace

from engine.events import TrainerAdded, TrainerSaid
from engine.players import Person
from engine.refusals import Reason, require
from engine.step import Step
from engine.table import timeouts
from engine.table.state import Presence
from engine.tournament.entrants import withdraw
from engine.tournament.state import Tournament

MAX_TRAINERS = 10


def add_trainer(tournament: Tournament, step: Step, *, person: Person) -> Tournament:
    """A trainer does not play, so an entrant who becomes one gives up their seat."""
    if tournament.is_trainer(person.user):
        return tournament
    require(len(tournament.trainers) < MAX_TRAINERS, Reason.TOO_MANY_TRAINERS)
    if tournament.find(person.user) and not tournament.finished:
        tournament = withdraw(tournament, step, user=person.user, presence=Presence.REMOVED)
    step.emit(TrainerAdded(person.user))
    return replace(tournament, trainers=(*tournament.trainers, person))


def tell_tables(tournament: Tournament, step: Step, *, text: str) -> Tournament:
    require(tournament.tables and not tournament.closed, Reason.NOT_NOW)
    for table in tournament.tables:
        step.emit(TrainerSaid(table.number, text))
    return tournament


def clear_calls(tournament: Tournament, step: Step) -> Tournament:
    for table in tournament.tables:
        for seat in table.seats + table.waiting:
            if seat.calling:
                answered = tournament.table(table.number).with_player(seat.player, calling=False)
                tournament = tournament.with_table(answered)
    return tournament


def pause(tournament: Tournament, step: Step) -> Tournament:
    require(tournament.in_play and not tournament.paused, Reason.NOT_NOW)
    return replace(tournament, paused_at=step.now)


def resume(tournament: Tournament, step: Step) -> Tournament:
    if tournament.paused_at is None:
        return tournament
    lost = step.now - tournament.paused_at
    return replace(
        tournament,
        tables=tuple(timeouts.delay(table, lost) for table in tournament.tables),
        bell=None if tournament.bell is None else tournament.bell + lost,
        paused_at=None,
    )


def add_time(tournament: Tournament, step: Step, *, seconds: float) -> Tournament:
    require(tournament.bell is not None, Reason.NOT_NOW)
    return replace(tournament, bell=(tournament.bell or 0) + seconds, warned=False)
