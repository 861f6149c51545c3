"""A trainer manages co-trainers, the clock, messages and calls."""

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


def add_trainer(exercise: Exercise, step: Step, *, person: Person) -> Exercise:
    """A trainer does not play, so an entrant who becomes one gives up their seat."""
    if exercise.is_trainer(person.user):
        return exercise
    require(len(exercise.trainers) < MAX_TRAINERS, Reason.TOO_MANY_TRAINERS)
    if exercise.find(person.user) and not exercise.finished:
        exercise = withdraw(exercise, step, user=person.user, presence=Presence.REMOVED)
    step.emit(TrainerAdded(person.user))
    return replace(exercise, trainers=(*exercise.trainers, person))


def remove_trainer(exercise: Exercise, step: Step, *, user: int) -> Exercise:
    """An entrant who gave up their seat to be a trainer may then join again."""
    others = tuple(trainer for trainer in exercise.trainers if trainer.user != user)
    require(exercise.is_trainer(user), Reason.NOT_NOW)
    require(others, Reason.LAST_TRAINER)
    if (entrant := exercise.find(user)) and not entrant.playing:
        exercise = exercise.with_entrant(entrant, presence=Presence.LEFT)
    return replace(exercise, trainers=others)


def call_trainers(exercise: Exercise, step: Step, *, need: Need) -> Exercise:
    step.emit(TrainerNeeded(need))
    return exercise


def tell_tables(exercise: Exercise, step: Step, *, text: str, number: int = 0) -> Exercise:
    """Put a message on the panels of table `number`, or of all, in place of the last."""
    require(exercise.tables and not exercise.closed, Reason.NOT_NOW)
    for table in (exercise.table(number),) if number else exercise.tables:
        step.emit(TrainerSaid(table.number, text))
    kept = (notice for notice in exercise.notices if notice.table != number)
    return replace(exercise, notices=(*kept, Notice(text, number, step.now + NOTICE_SECONDS)))


def clear_calls(exercise: Exercise, step: Step) -> Exercise:
    for table in exercise.tables:
        for seat in table.seats + table.waiting:
            if seat.calling:
                answered = exercise.table(table.number).with_player(seat.player, calling=False)
                exercise = exercise.with_table(answered)
    return exercise


def pause(exercise: Exercise, step: Step) -> Exercise:
    require(exercise.in_play and not exercise.paused, Reason.NOT_NOW)
    return replace(exercise, paused_at=step.now)


def resume(exercise: Exercise, step: Step) -> Exercise:
    if exercise.paused_at is None:
        return exercise
    lost = step.now - exercise.paused_at
    return replace(
        bell.delayed(exercise, lost),
        tables=tuple(timeouts.delay(table, lost) for table in exercise.tables),
        paused_at=None,
    )


def add_time(exercise: Exercise, step: Step, *, seconds: float) -> Exercise:
    length = exercise.game_seconds or exercise.options.minutes * 60
    longest = bell.MAX_TOTAL_MINUTES * 60 / exercise.options.games
    require(length + seconds <= longest, Reason.GAME_TOO_LONG)
    exercise = replace(exercise, game_seconds=length + seconds)
    if exercise.bell_held:
        return replace(exercise, bell_held=exercise.bell_held + seconds)
    require(exercise.bell is not None, Reason.NOT_NOW)
    return replace(exercise, bell=(exercise.bell or 0) + seconds, warned=False)


def by_trainer(
    user: int, action: Callable[[Exercise, Step], Exercise]
) -> Callable[[Exercise, Step], Exercise]:
    """The action is refused unless this user is a trainer."""

    def act(exercise: Exercise, step: Step) -> Exercise:
        require(exercise.is_trainer(user), Reason.NOT_TRAINER)
        return action(replace(exercise, touched=step.now), step)

    return act
