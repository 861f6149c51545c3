"""Learning a sheet: who may see theirs, and the questions on it."""

from engine.cards import Card
from engine.refusals import Reason, require
from engine.rules import differences_among, winning_card
from engine.sheets import Sheet, quiz
from engine.step import Step
from engine.tournament.state import Phase, Tournament


def practice_sheet(tournament: Tournament, user: int) -> Sheet:
    """A player's own sheet, which is theirs to read only during the learning."""
    entrant = tournament.entrant(user)
    reason = Reason.NO_SHEET_NOW if tournament.style.has_hall else Reason.RULES_PUT_AWAY
    require(tournament.phase is Phase.LEARNING and entrant.playing, reason)
    return own_sheet(tournament, user)


def own_sheet(tournament: Tournament, user: int) -> Sheet:
    require(not tournament.has_forgotten(user), Reason.FORGOTTEN)
    return tournament.table(tournament.entrant(user).home).sheet


def look_owed(tournament: Tournament, user: int) -> Sheet | None:
    """The sheet of a latecomer who has yet to have their one look at it."""
    entrant = tournament.entrant(user)
    owed = not entrant.briefed and entrant.playing and tournament.in_play
    return tournament.table(entrant.home).sheet if owed else None


def brief(tournament: Tournament, step: Step, *, user: int) -> Tournament:
    """Use up a latecomer's one look at their sheet."""
    require(look_owed(tournament, user), Reason.NO_SHEET_NOW)
    return tournament.with_entrant(tournament.entrant(user), briefed=True)


def passed(tournament: Tournament) -> frozenset[int]:
    """The player numbers of those taking part who have no question left."""
    asked = len(differences_among(tournament.options.pack.rules))
    done = (e for e in tournament.taking_part if e.passed >= asked or e.player.computer)
    return frozenset(entrant.player.number for entrant in done)


def answer_quiz(
    tournament: Tournament, step: Step, *, user: int, question: int, card: Card
) -> Tournament:
    rules = practice_sheet(tournament, user).rules
    entrant = tournament.entrant(user)
    rounds = quiz(tournament.options.pack, rules)
    if question == entrant.passed < len(rounds) and card == winning_card(rounds[question], rules):
        return tournament.with_entrant(entrant, passed=question + 1)
    return tournament
