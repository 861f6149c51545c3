"""The survey after the last game, whose answers are pooled."""

from dataclasses import replace

from engine.refusals import Reason, require
from engine.step import Step
from engine.tournament.state import Phase, Survey, Tournament

# The answers on offer, by question. Each is unique, and none gives the secret away.
QUESTIONS = {
    "feeling": ("amused", "curious", "confused", "frustrated", "calm"),
    "cause": ("cheated", "others_misunderstood", "i_misunderstood", "bot_broken", "something_else"),
    "response": ("insisted", "gave_way", "watched", "gestured", "withdrew"),
}
MIN_ANSWERS = 5
MAX_WORDS_LENGTH = 200


def require_open(tournament: Tournament, user: int) -> None:
    tournament.entrant(user)
    require(tournament.phase is Phase.SURVEY, Reason.SURVEY_CLOSED)


def _next_question(tournament: Tournament, user: int) -> int:
    """Where a player is in the survey. The one after the last of `QUESTIONS` is their own line."""
    require_open(tournament, user)
    return tournament.entrant(user).answered


def answer(tournament: Tournament, step: Step, *, user: int, choice: str) -> Tournament:
    at = _next_question(tournament, user)
    offered = list(QUESTIONS.values())
    require(at < len(offered) and choice in offered[at], Reason.ALREADY_ANSWERED)
    survey = replace(tournament.survey, answers=tuple(sorted((*tournament.survey.answers, choice))))
    return _answered(tournament, user, survey)


def add_words(tournament: Tournament, step: Step, *, user: int, words: str) -> Tournament:
    require(_next_question(tournament, user) == len(QUESTIONS), Reason.ALREADY_ANSWERED)
    line = " ".join(words.split())[:MAX_WORDS_LENGTH]
    lines = tuple(sorted((*tournament.survey.words, line))) if line else tournament.survey.words
    return _answered(tournament, user, replace(tournament.survey, words=lines))


def _answered(tournament: Tournament, user: int, survey: Survey) -> Tournament:
    entrant = tournament.entrant(user)
    return replace(tournament.with_entrant(entrant, answered=entrant.answered + 1), survey=survey)


def survey_totals(tournament: Tournament) -> dict[str, dict[str, int]]:
    """Totals for each question that enough people answered.

    There are none while the survey is open: a total that ticks up tells who just answered what.
    """
    if tournament.phase is not Phase.ENDED:
        return {}
    totals = {
        question: {choice: tournament.survey.answers.count(choice) for choice in choices}
        for question, choices in QUESTIONS.items()
    }
    return {q: counts for q, counts in totals.items() if sum(counts.values()) >= MIN_ANSWERS}


def own_words(tournament: Tournament) -> tuple[str, ...]:
    return tournament.survey.words if tournament.phase is Phase.ENDED else ()
