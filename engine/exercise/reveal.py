"""The reveal, and what the trainer then shows everyone."""

from dataclasses import replace

from engine.errors import Reason, require
from engine.events import SheetsRevealed
from engine.exercise import phases
from engine.exercise.events import Section, Shown
from engine.exercise.state import Exercise
from engine.step import Step


def require_finished(tournament: Exercise) -> None:
    """What must hold before a reveal, or a report."""
    require(tournament.finished, Reason.NOT_FINISHED)
    require(tournament.tables, Reason.NEVER_STARTED)


def has_results(tournament: Exercise) -> bool:
    """False for an exercise in which no table with people finished a round of game 1."""
    tables = (
        table
        for table in tournament.tables
        if tournament.rehearsal or not all(player.computer for player in table.players)
    )
    played = any(table.rounds or table.set_number > 1 for table in tables)
    return tournament.game > 1 or (tournament.game == 1 and played)


def require_reportable(tournament: Exercise) -> None:
    """A solo tournament's trainer is also its player."""
    require_finished(tournament)
    require(not (tournament.solo and tournament.keeps_secret), Reason.REVEAL_FIRST)


def require_revealed(tournament: Exercise) -> None:
    require(tournament.revealed, Reason.NOT_REVEALED)


def require_story(tournament: Exercise, user: int) -> None:
    require_revealed(tournament)
    require(tournament.find(user) or tournament.rehearsal, Reason.NO_STORY)


def reveal(tournament: Exercise, step: Step) -> Exercise:
    """Close the survey and show the sheets. Only ever on a trainer's word."""
    require_finished(tournament)
    tournament = phases.end_silence(tournament, step)
    if not tournament.revealed:
        step.emit(Shown(Section.SHEETS))
        step.emit(SheetsRevealed())
    # With no channel to tidy away, the reveal is the end.
    closed = tournament.closed or tournament.solo
    return replace(
        tournament, revealed=True, closed=closed, awaits_reveal=False, forgotten=(), barred=()
    )


def show(tournament: Exercise, step: Step, *, section: Section) -> Exercise:
    require_revealed(tournament)
    step.emit(Shown(section))
    return tournament


def discuss(tournament: Exercise, step: Step, *, topic: int) -> Exercise:
    """Post the questions of one topic, counted from 0."""
    require_revealed(tournament)
    require(topic == tournament.discussed < len(tournament.topics), Reason.STALE)
    step.emit(Shown(Section.DISCUSSION, topic))
    return replace(tournament, discussed=topic + 1)


def use_names(tournament: Exercise, step: Step, *, named: bool) -> Exercise:
    return replace(tournament, named=named)
