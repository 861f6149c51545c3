"""A trainer reveals the sheets, and then shows everyone the debrief."""

from dataclasses import replace

from engine.errors import Reason, require
from engine.events import SheetsRevealed
from engine.exercise import phases
from engine.exercise.events import Section, Shown
from engine.exercise.state import Exercise
from engine.step import Step


def require_finished(exercise: Exercise) -> None:
    require(exercise.finished, Reason.NOT_FINISHED)
    require(exercise.tables, Reason.NEVER_STARTED)


def has_results(exercise: Exercise) -> bool:
    """Return whether any table with people finished a round in silence."""
    tables = (
        table
        for table in exercise.tables
        if exercise.rehearsal or not all(player.computer for player in table.players)
    )
    played = any(table.rounds or table.set_number > 1 for table in tables)
    return exercise.game > 1 or (exercise.game == 1 and played)


def require_reportable(exercise: Exercise) -> None:
    """A solo's trainer is also its player, so its report must wait for the reveal."""
    require_finished(exercise)
    require(not (exercise.solo and exercise.keeps_secret), Reason.REVEAL_FIRST)


def require_revealed(exercise: Exercise) -> None:
    require(exercise.revealed, Reason.NOT_REVEALED)


def require_story(exercise: Exercise, user: int) -> None:
    require_revealed(exercise)
    require(exercise.find(user) or exercise.rehearsal, Reason.NO_STORY)


def reveal(exercise: Exercise, step: Step) -> Exercise:
    """Close the survey and show the sheets. This happens only when a trainer asks."""
    require_finished(exercise)
    exercise = phases.end_silence(exercise, step)
    if not exercise.revealed:
        step.emit(Shown(Section.SHEETS))
        step.emit(SheetsRevealed())
    # With no channel to tidy away, the reveal is the end.
    closed = exercise.closed or exercise.solo
    return replace(
        exercise, revealed=True, closed=closed, awaits_reveal=False, forgotten=(), barred=()
    )


def show(exercise: Exercise, step: Step, *, section: Section) -> Exercise:
    require_revealed(exercise)
    step.emit(Shown(section))
    return exercise


def discuss(exercise: Exercise, step: Step, *, topic: int) -> Exercise:
    """Post the questions of one topic, counted from 0."""
    require_revealed(exercise)
    require(topic == exercise.discussed < len(exercise.topics), Reason.STALE)
    step.emit(Shown(Section.DISCUSSION, topic))
    return replace(exercise, discussed=topic + 1)


def use_names(exercise: Exercise, step: Step, *, named: bool) -> Exercise:
    return replace(exercise, named=named)
