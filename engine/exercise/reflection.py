"""The reflection never closes, since people may answer long after the session."""

from dataclasses import replace

from engine.errors import Reason, require
from engine.exercise.questions import REFLECTION, Result
from engine.exercise.state import Exercise
from engine.step import Step

WAIT_SECONDS = 60 * 60


def answered_by(exercise: Exercise, user: int) -> int:
    """Return how many of the questions a player has answered or skipped."""
    require(exercise.revealed, Reason.NOT_REVEALED)
    require((entrant := exercise.find(user)) and entrant.home, Reason.NO_REFLECTION)
    return exercise.entrant(user).reflected


def answer(exercise: Exercise, step: Step, *, user: int, key: str, given: str) -> Exercise:
    """An answer to any but their next question changes nothing."""
    done = answered_by(exercise, user)
    if done == len(REFLECTION) or (question := REFLECTION[done]).key != key:
        return exercise
    require(given in question.choices or not question.choices, Reason.UNKNOWN_BUTTON)
    waiting = exercise.reflection.waiting.adding(question, [given])
    return replace(
        exercise.with_entrant(exercise.entrant(user), reflected=done + 1),
        reflection=replace(exercise.reflection, waiting=waiting, last_answered_at=step.now),
    )


def release(exercise: Exercise, step: Step) -> Exercise:
    """Call this before showing results. A total that rose by one would tell who answered what.

    So a question's new answers are shown once there are enough of them, or all are an hour old.
    """
    pool = exercise.reflection
    aged = step.reached(pool.last_answered_at + WAIT_SECONDS)
    for question in REFLECTION:
        given = pool.waiting.to(question)
        if len(given) >= (1 if aged else exercise.min_answers):
            shown, waiting = pool.shown.adding(question, given), pool.waiting.without(question)
            pool = replace(pool, shown=shown, waiting=waiting)
    return exercise if pool is exercise.reflection else replace(exercise, reflection=pool)


def results(exercise: Exercise) -> list[Result]:
    shown = exercise.reflection.shown
    return [shown.result(question, exercise.min_answers) for question in REFLECTION]


def people_waiting(exercise: Exercise) -> int:
    return max(len(exercise.reflection.waiting.to(question)) for question in REFLECTION)
