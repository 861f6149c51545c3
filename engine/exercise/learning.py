"""Learning a sheet: who may see theirs, and the questions on it."""

from engine.cards import Card
from engine.errors import Reason, require
from engine.exercise.state import Exercise, Phase
from engine.rules import differences_among, winning_card
from engine.sheets import Sheet, quiz
from engine.step import Step


def practice_sheet(tournament: Exercise, user: int) -> Sheet:
    """A player's own sheet, which is theirs to read only during the learning."""
    entrant = tournament.entrant(user)
    reason = Reason.RULES_PUT_AWAY if tournament.solo else Reason.NO_SHEET_NOW
    require(tournament.phase is Phase.LEARNING and entrant.playing, reason)
    return own_sheet(tournament, user)


def own_sheet(tournament: Exercise, user: int) -> Sheet:
    require(not tournament.has_forgotten(user), Reason.FORGOTTEN)
    return tournament.table(tournament.entrant(user).home).sheet


def sheet_owed(tournament: Exercise, user: int) -> Sheet | None:
    """The sheet of someone who gets one look at it before they play.

    That is a latecomer, or anyone who reaches the silent games without having read it.
    """
    entrant = tournament.entrant(user)
    if entrant.briefed or not (entrant.playing and tournament.in_play):
        return None
    table = tournament.table_of(user)
    practising = table is not None and not table.game and table.find(user) is not None
    return None if practising else own_sheet(tournament, user)


def note_read(tournament: Exercise, step: Step, *, user: int) -> Exercise:
    """They have had their sheet on screen, so they are owed no further look at it."""
    entrant = tournament.entrant(user)
    return tournament if entrant.briefed else tournament.with_entrant(entrant, briefed=True)


def passed(tournament: Exercise) -> frozenset[int]:
    """The player numbers of those taking part who have no question left."""
    asked = len(differences_among(tournament.options.pack.rules))
    done = (e for e in tournament.taking_part if e.passed >= asked or e.player.computer)
    return frozenset(entrant.player.number for entrant in done)


def answer_quiz(
    tournament: Exercise, step: Step, *, user: int, question: int, card: Card
) -> Exercise:
    rules = practice_sheet(tournament, user).rules
    entrant = tournament.entrant(user)
    rounds = quiz(tournament.options.pack, rules)
    if question == entrant.passed < len(rounds) and card == winning_card(rounds[question], rules):
        return tournament.with_entrant(entrant, passed=question + 1)
    return tournament
