"""A tournament of only computers, from which a trainer learns what each screen will hold."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from engine.exercise import survey
from engine.exercise.questions import NO_ANSWERS, REFLECTION, Answers, Question, Reflection
from engine.exercise.state import Exercise, Phase
from engine.step import Step
from engine.table import moves, timeouts
from engine.table.state import Table

# In each game, shared among the tables: enough rounds to draw every chart from.
SETS_A_GAME = 8


def unattended_sets(tournament: Exercise) -> int:
    if not (tournament.rehearsal and tournament.game):
        return 1
    return max(1, SETS_A_GAME // len(tournament.tables))


def play_out(tournament: Exercise, step: Step) -> Exercise:
    """Finish a game's sets at once, so that a trainer who hurries still gets a full debrief."""
    if not (tournament.rehearsal and tournament.phase is Phase.SILENCE):
        return tournament

    def finished(table: Table) -> Table:
        table = moves.show(table, step, game=table.game)
        while (due := timeouts.due(table)) is not None:
            table = timeouts.advance(table, replace(step, now=due))
        return table

    return replace(tournament, tables=tuple(map(finished, tournament.tables)))


def answer_survey(tournament: Exercise) -> Exercise:
    """Each computer draws its answers, to the reflection too."""
    if not tournament.rehearsal:
        return tournament
    chance = Random(f"{tournament.seed} survey")

    def drawn(questions: Sequence[Question]) -> Answers:
        answers = NO_ANSWERS
        for question in questions:
            given = chance.choices(question.choices or [""], k=len(tournament.entrants))
            answers = answers.adding(question, given)
        return answers

    return replace(
        tournament,
        entrants=tuple(
            replace(e, answered=len(survey.asked(tournament)), reflected=len(REFLECTION))
            for e in tournament.entrants
        ),
        survey=drawn(tournament.questions),
        reflection=Reflection(shown=drawn(REFLECTION)),
    )
