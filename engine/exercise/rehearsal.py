"""A rehearsal is an exercise of only computers, which shows a trainer every screen."""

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
SETS_PER_GAME = 8


def unattended_sets(exercise: Exercise) -> int:
    if not (exercise.rehearsal and exercise.game):
        return 1
    return max(1, SETS_PER_GAME // len(exercise.tables))


def play_out(exercise: Exercise, step: Step) -> Exercise:
    """Finish a game's sets at once, so that a trainer who hurries still gets a full debrief."""
    if not (exercise.rehearsal and exercise.phase is Phase.SILENCE):
        return exercise

    def finished(table: Table) -> Table:
        table = moves.show(table, step, game=table.game)
        while (due := timeouts.due(table)) is not None:
            table = timeouts.advance(table, replace(step, now=due))
        return table

    return replace(exercise, tables=tuple(map(finished, exercise.tables)))


def answer_survey(exercise: Exercise) -> Exercise:
    """Each computer draws its answers, to the reflection too."""
    if not exercise.rehearsal:
        return exercise
    rng = Random(f"{exercise.seed} survey")

    def drawn(questions: Sequence[Question]) -> Answers:
        answers = NO_ANSWERS
        for question in questions:
            given = rng.choices(question.choices or [""], k=len(exercise.entrants))
            answers = answers.adding(question, given)
        return answers

    return replace(
        exercise,
        entrants=tuple(
            replace(e, answered=len(survey.asked(exercise)), reflected=len(REFLECTION))
            for e in exercise.entrants
        ),
        survey=drawn(exercise.questions),
        reflection=Reflection(shown=drawn(REFLECTION)),
    )
