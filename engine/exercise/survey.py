"""The survey after the last game, whose answers are pooled."""

from dataclasses import replace

from engine.errors import Reason, UserError, require
from engine.exercise.questions import NO_ANSWERS, OWN_LINE, Answers, Question, Result
from engine.exercise.state import Exercise, Phase
from engine.step import Step


def asked(tournament: Exercise) -> tuple[Question, ...]:
    return (*tournament.questions, OWN_LINE)


def require_open(tournament: Exercise, user: int) -> None:
    tournament.entrant(user)
    require(tournament.phase is Phase.SURVEY, Reason.SURVEY_CLOSED)


def next_question(tournament: Exercise, user: int) -> Question:
    require_open(tournament, user)
    for question in asked(tournament)[tournament.entrant(user).answered :]:
        return question
    raise UserError(Reason.ALREADY_ANSWERED)


def answer(tournament: Exercise, step: Step, *, user: int, choice: str) -> Exercise:
    question = next_question(tournament, user)
    require(choice in question.choices, Reason.ALREADY_ANSWERED)
    return _answered(tournament, user, tournament.survey.adding(question, [choice]))


def add_words(
    tournament: Exercise, step: Step, *, user: int, words: str, key: str = OWN_LINE.key
) -> Exercise:
    question = next_question(tournament, user)
    require(question.key == key and not question.choices, Reason.ALREADY_ANSWERED)
    return _answered(tournament, user, tournament.survey.adding(question, [words]))


def _answered(tournament: Exercise, user: int, survey: Answers) -> Exercise:
    entrant = tournament.entrant(user)
    return replace(tournament.with_entrant(entrant, answered=entrant.answered + 1), survey=survey)


def results(tournament: Exercise) -> list[Result]:
    """Nothing shows while it is open: a total that ticks up tells who just answered what."""
    answers = tournament.survey if tournament.phase is Phase.ENDED else NO_ANSWERS
    return [answers.result(question, tournament.least_answers) for question in asked(tournament)]
