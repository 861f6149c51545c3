from dataclasses import replace

from engine.exercise import bell, entrants, phases
from engine.exercise.owed_scores import credit_scores_owed
from engine.exercise.state import Exercise, Phase
from engine.match import Operations
from engine.step import Step, Timing


def _due(exercise: Exercise, timing: Timing) -> float | None:
    return None if exercise.awaits_trainer else phases.due(exercise)


def _advance(exercise: Exercise, step: Step) -> Exercise:
    # The wait is over once a trainer has resumed, moved on, revealed or stopped.
    if exercise.awaits_trainer and (not exercise.paused or exercise.phase is Phase.ENDED):
        exercise = replace(exercise, awaits_trainer=False, paused_at=None, touched=step.now)
    if not exercise.awaits_trainer:
        exercise = phases.advance(exercise, step)
    return entrants.reseat(credit_scores_owed(exercise), step)


def _await_trainer(exercise: Exercise, step: Step) -> Exercise:
    """Nobody has a panel any more, so the players gather again before any clock starts."""
    paused_at = step.now if exercise.paused_at is None else exercise.paused_at
    hidden = bell.hide_hall(exercise, step)
    return replace(hidden, paused_at=paused_at, awaits_trainer=True, notices=())


def _after_restore(exercise: Exercise, if_late: str | None) -> tuple[str, str | None]:
    what = "a solo" if exercise.solo else "a trainer's exercise"
    if exercise.awaits_trainer:
        return what, "It waits, paused, for its trainer."
    return (
        what,
        if_late and f"{if_late}, it waits, paused, for its trainer to use /tournament panel.",
    )


OPERATIONS = Operations(
    state=Exercise,
    names=("exercise", "solo"),
    due=_due,
    advance=_advance,
    abort=phases.stop,
    remove_user=entrants.remove_user,
    after_long_break=_await_trainer,
    after_restore=_after_restore,
)
