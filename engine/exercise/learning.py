"""Players read their sheet and answer a quiz on it."""

from engine.cards import Card
from engine.errors import Reason, require
from engine.exercise.state import Exercise, Phase
from engine.rules import differences_among, winning_card
from engine.sheets import Sheet, quiz
from engine.step import Step


def practice_sheet(exercise: Exercise, user: int) -> Sheet:
    """Return a player's own sheet, which they may read only during the learning."""
    entrant = exercise.entrant(user)
    reason = Reason.RULES_PUT_AWAY if exercise.solo else Reason.NO_SHEET_NOW
    require(exercise.phase is Phase.LEARNING and entrant.playing, reason)
    return own_sheet(exercise, user)


def own_sheet(exercise: Exercise, user: int) -> Sheet:
    require(not exercise.has_forgotten(user), Reason.FORGOTTEN)
    return exercise.table(exercise.entrant(user).home).sheet


def unread_sheet(exercise: Exercise, user: int) -> Sheet | None:
    """Return the sheet of someone who gets one look at it before they play.

    That is a latecomer, or anyone who reaches the silent games without having read it.
    """
    entrant = exercise.entrant(user)
    if entrant.briefed or not (entrant.playing and exercise.in_play):
        return None
    table = exercise.table_of(user)
    practising = table is not None and not table.game and table.find(user) is not None
    return None if practising else own_sheet(exercise, user)


def mark_sheet_read(exercise: Exercise, step: Step, *, user: int) -> Exercise:
    entrant = exercise.entrant(user)
    return exercise if entrant.briefed else exercise.with_entrant(entrant, briefed=True)


def passed(exercise: Exercise) -> frozenset[int]:
    """Return the numbers of the players who have no question left."""
    asked = len(differences_among(exercise.options.pack.rules))
    done = (e for e in exercise.taking_part if e.passed >= asked or e.player.computer)
    return frozenset(entrant.player.number for entrant in done)


def answer_quiz(
    exercise: Exercise, step: Step, *, user: int, question: int, card: Card
) -> Exercise:
    rules = practice_sheet(exercise, user).rules
    entrant = exercise.entrant(user)
    rounds = quiz(exercise.options.pack, rules)
    if question == entrant.passed < len(rounds) and card == winning_card(rounds[question], rules):
        return exercise.with_entrant(entrant, passed=question + 1)
    return exercise
