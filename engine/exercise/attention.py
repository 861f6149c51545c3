"""Who needs a trainer's attention, and calling them."""

from collections import defaultdict
from enum import Enum, auto

from engine.errors import Reason, require
from engine.exercise import learning, survey
from engine.exercise.events import PlayersCalled
from engine.exercise.state import Entrant, Exercise, Phase
from engine.players import Player
from engine.step import Step
from engine.table.state import Presence, Seat


class Missing(Enum):
    """A person is listed under the first of these that applies."""

    NOT_ARRIVED = auto()
    NOT_READ = auto()
    WAITING = auto()
    IDLE = auto()
    NOT_PASSED = auto()
    NOT_ANSWERED = auto()


def missing(exercise: Exercise) -> dict[Missing, tuple[Player, ...]]:
    found: dict[Missing, list[Player]] = {why: [] for why in Missing}
    seated = {seat.player.number: seat for table in exercise.tables for seat in table.seats}
    waiting = {seat.player.number: seat for table in exercise.tables for seat in table.waiting}
    passed, questions = learning.passed(exercise), len(survey.asked(exercise))
    for entrant in (each for each in exercise.taking_part if each.player.user):
        number, why = entrant.player.number, None
        if exercise.phase is Phase.SURVEY:
            why = Missing.NOT_ANSWERED if entrant.answered < questions else None
        elif exercise.in_play and (seat := seated.get(number) or waiting.get(number)):
            has_passed = exercise.game > 0 or number in passed
            why = _in_play(exercise, entrant, seat, waits=number in waiting, has_passed=has_passed)
        if why:
            found[why].append(entrant.player)
    return {why: tuple(players) for why, players in found.items() if players}


def _in_play(
    exercise: Exercise, entrant: Entrant, seat: Seat, *, waits: bool, has_passed: bool
) -> Missing | None:
    # Whoever reads the rules at their practice table has come. A latecomer reads them elsewhere.
    if not (seat.ready or (entrant.briefed and not exercise.game and not waits)):
        return Missing.NOT_ARRIVED
    if not entrant.briefed:
        # In the games, whoever comes is shown their sheet at once.
        return Missing.NOT_ARRIVED if exercise.game else Missing.NOT_READ
    if waits:
        return Missing.WAITING
    if seat.presence is Presence.IDLE or seat.missed:
        return Missing.IDLE
    return None if has_passed else Missing.NOT_PASSED


def to_call(exercise: Exercise) -> list[Player]:
    """Whoever waits for a seat has nothing to do but wait."""
    lists = missing(exercise).items()
    return [player for why, players in lists if why is not Missing.WAITING for player in players]


def call(exercise: Exercise, step: Step) -> Exercise:
    require(players := to_call(exercise), Reason.NOBODY_TO_CALL)
    practising = () if exercise.game else exercise.tables
    at = {seat.player.number: t.number for t in practising for seat in t.seats + t.waiting}
    by_table = defaultdict(list)
    for player in players:
        by_table[at.get(player.number, 0)].append(player.number)
    for table, numbers in by_table.items():
        step.emit(PlayersCalled(table, tuple(numbers)))
    return exercise
