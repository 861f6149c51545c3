"""The survey follows the last game, and its answers are pooled."""

from dataclasses import replace

from engine.errors import Reason, require
from engine.exercise.questions import NO_ANSWERS, OWN_WORDS, Answers, Question, Result
from engine.exercise.state import Exercise, Phase
from engine.step import Step


def asked(exercise: Exercise) -> tuple[Question, ...]:
    return (*exercise.questions, OWN_WORDS)


def require_open(exercise: Exercise, user: int) -> None:
    exercise.entrant(user)
    require(exercise.phase is Phase.SURVEY, Reason.SURVEY_CLOSED)


def next_question(exercise: Exercise, user: int) -> Question:
    require_open(exercise, user)
    remaining = asked(exercise)[exercise.entrant(user).answered :]
    require(remaining, Reason.ALREADY_ANSWERED)
    return remaining[0]


def answer(exercise: Exercise, step: Step, *, user: int, choice: str) -> Exercise:
    question = next_question(exercise, user)
    require(choice in question.choices, Reason.ALREADY_ANSWERED)
    return _answered(exercise, user, exercise.survey.adding(question, [choice]))


def add_words(
    exercise: Exercise, step: Step, *, user: int, words: str, key: str = OWN_WORDS.key
) -> Exercise:
    question = next_question(exercise, user)
    require(question.key == key and not question.choices, Reason.ALREADY_ANSWERED)
    return _answered(exercise, user, exercise.survey.adding(question, [words]))


def _answered(exercise: Exercise, user: int, survey: Answers) -> Exercise:
    entrant = exercise.entrant(user)
    return replace(exercise.with_entrant(entrant, answered=entrant.answered + 1), survey=survey)


def results(exercise: Exercise) -> list[Result]:
    """Nothing shows while it is open: a total that ticks up tells who just answered what."""
    answers = exercise.survey if exercise.phase is Phase.ENDED else NO_ANSWERS
    return [answers.result(question, exercise.min_answers) for question in asked(exercise)]
