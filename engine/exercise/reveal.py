"""The reveal, and what the trainer then shows everyone."""

from dataclasses import replace

from engine.exercise import phases
from engine.exercise.events import Section, Shown
from engine.exercise.state import Tournament
from engine.refusals import Reason, require
from engine.step import Step


def require_finished(tournament: Tournament) -> None:
    """What must hold before a reveal, or a report."""
    require(tournament.finished, Reason.NOT_FINISHED)
    require(tournament.tables, Reason.NEVER_STARTED)


def has_results(tournament: Tournament) -> bool:
    """False for an exercise in which no table with people finished a round of game 1."""
    tables = (
        table
        for table in tournament.tables
        if tournament.rehearsal or not all(player.computer for player in table.players)
    )
    played = any(table.rounds or table.set_number > 1 for table in tables)
    return tournament.game > 1 or (tournament.game == 1 and played)


def require_reportable(tournament: Tournament) -> None:
    """A solo tournament's trainer is also its player."""
    require_finished(tournament)
    require(not (tournament.style.self_guided and tournament.keeps_secret), Reason.REVEAL_FIRST)


def require_revealed(tournament: Tournament) -> None:
    require(tournament.revealed, Reason.NOT_REVEALED)


def require_story(tournament: Tournament, user: int) -> None:
    require_revealed(tournament)
    require(tournament.find(user) or tournament.rehearsal, Reason.NO_STORY)


def reveal(tournament: Tournament, step: Step) -> Tournament:
    """Close the survey and show the sheets. Only ever on a trainer's word."""
    require_finished(tournament)
    tournament = phases.end_silence(tournament, step)
    if not tournament.revealed:
        step.emit(Shown(Section.SHEETS))
    # With no channel to tidy away, the reveal is the end.
    closed = tournament.closed or not tournament.style.has_hall
    return replace(
        tournament, revealed=True, closed=closed, awaits_reveal=False, forgotten=(), barred=()
    )


def show(tournament: Tournament, step: Step, *, section: Section) -> Tournament:
    require_revealed(tournament)
    step.emit(Shown(section))
    return tournament


def discuss(tournament: Tournament, step: Step, *, topic: int) -> Tournament:
    """Post the questions of one topic, counted from 0."""
    require_revealed(tournament)
    require(topic == tournament.discussed < len(tournament.topics), Reason.STALE)
    step.emit(Shown(Section.DISCUSSION, topic))
    return replace(tournament, discussed=topic + 1)


def use_names(tournament: Tournament, step: Step, *, named: bool) -> Tournament:
    return replace(tournament, named=named)
