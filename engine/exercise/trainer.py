"""A trainer's controls: co-trainers, the clock, messages and calls."""

from collections.abc import Callable
from dataclasses import replace

from engine.errors import Reason, require
from engine.exercise import bell
from engine.exercise.entrants import withdraw
from engine.exercise.events import Need, TrainerAdded, TrainerNeeded, TrainerSaid
from engine.exercise.state import Exercise, Notice
from engine.players import Person
from engine.step import Step
from engine.table import timeouts
from engine.table.state import Presence

MAX_TRAINERS = 10
NOTICE_SECONDS = 5 * 60


def add_trainer(tournament: Exercise, step: Step, *, person: Person) -> Exercise:
    """A trainer does not play, so an entrant who becomes one gives up their seat."""
    if tournament.is_trainer(person.user):
        return tournament
    require(len(tournament.trainers) < MAX_TRAINERS, Reason.TOO_MANY_TRAINERS)
    if tournament.find(person.user) and not tournament.finished:
        tournament = withdraw(tournament, step, user=person.user, presence=Presence.REMOVED)
    step.emit(TrainerAdded(person.user))
    return replace(tournament, trainers=(*tournament.trainers, person))


def remove_trainer(tournament: Exercise, step: Step, *, user: int) -> Exercise:
    """An entrant who gave up their seat to be a trainer may then join again."""
    others = tuple(trainer for trainer in tournament.trainers if trainer.user != user)
    require(tournament.is_trainer(user), Reason.NOT_NOW)
    require(others, Reason.LAST_TRAINER)
    if (entrant := tournament.find(user)) and not entrant.playing:
        tournament = tournament.with_entrant(entrant, presence=Presence.LEFT)
    return replace(tournament, trainers=others)


def call_trainers(tournament: Exercise, step: Step, *, need: Need) -> Exercise:
    step.emit(TrainerNeeded(need))
    return tournament


def tell_tables(tournament: Exercise, step: Step, *, text: str, number: int = 0) -> Exercise:
    """Put a message on the panels of table `number`, or of all, in place of the last."""
    require(tournament.tables and not tournament.closed, Reason.NOT_NOW)
    for table in (tournament.table(number),) if number else tournament.tables:
        step.emit(TrainerSaid(table.number, text))
    kept = (notice for notice in tournament.notices if notice.table != number)
    return replace(tournament, notices=(*kept, Notice(text, number, step.now + NOTICE_SECONDS)))


def clear_calls(tournament: Exercise, step: Step) -> Exercise:
    for table in tournament.tables:
        for seat in table.seats + table.waiting:
            if seat.calling:
                answered = tournament.table(table.number).with_player(seat.player, calling=False)
                tournament = tournament.with_table(answered)
    return tournament


def pause(tournament: Exercise, step: Step) -> Exercise:
    require(tournament.in_play and not tournament.paused, Reason.NOT_NOW)
    return replace(tournament, paused_at=step.now)


def resume(tournament: Exercise, step: Step) -> Exercise:
    if tournament.paused_at is None:
        return tournament
    lost = step.now - tournament.paused_at
    return replace(
        bell.delayed(tournament, lost),
        tables=tuple(timeouts.delay(table, lost) for table in tournament.tables),
        paused_at=None,
    )


def add_time(tournament: Exercise, step: Step, *, seconds: float) -> Exercise:
    length = tournament.game_seconds or tournament.options.minutes * 60
    longest = bell.MAX_TOTAL_MINUTES * 60 / tournament.options.games
    require(length + seconds <= longest, Reason.GAME_TOO_LONG)
    tournament = replace(tournament, game_seconds=length + seconds)
    if tournament.bell_held:
        return replace(tournament, bell_held=tournament.bell_held + seconds)
    require(tournament.bell is not None, Reason.NOT_NOW)
    return replace(tournament, bell=(tournament.bell or 0) + seconds, warned=False)


def by_trainer(
    user: int, action: Callable[[Exercise, Step], Exercise]
) -> Callable[[Exercise, Step], Exercise]:
    """The action is refused unless this user is a trainer."""

    def act(tournament: Exercise, step: Step) -> Exercise:
        require(tournament.is_trainer(user), Reason.NOT_TRAINER)
        return action(replace(tournament, touched=step.now), step)

    return act
