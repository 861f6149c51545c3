"""What players answered, in words for a screen or the report. Nothing here is escaped."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.wording.figures import Bar
from bot.wording.language import Language
from bot.wording.survey import choice_labels, question_text
from engine.tournament import survey
from engine.tournament.questions import MIN_ANSWERS, Result
from engine.tournament.state import Tournament


class Answered(NamedTuple):
    """A question, with its totals or the lines that people wrote."""

    question: str
    bars: list[Bar]
    lines: list[str]


class Questionnaire(NamedTuple):
    """`answered` goes by question key. The `note` says why anything is missing."""

    title: str
    note: str
    answered: dict[str, Answered]


def of_survey(_: Language, tournament: Tournament) -> Questionnaire:
    results = survey.results(tournament)
    note = _(
        "Totals appear once the survey is closed, for questions with at least {number} answers.",
        number=MIN_ANSWERS,
    )
    answered = _answered(_, results)
    return Questionnaire(_("The survey"), note * (_any_withheld(results) or not answered), answered)


def _any_withheld(results: Sequence[Result]) -> bool:
    return any(result.question.choices and not result.counts for result in results)


def _answered(_: Language, results: Sequence[Result]) -> dict[str, Answered]:
    answered = {}
    for question, counts, lines in results:
        labels, total = choice_labels(_, question), sum(counts.values())
        bars = [Bar(labels[choice], count, total) for choice, count in counts.items()]
        if bars or lines:
            answered[question.key] = Answered(question_text(_, question), bars, lines)
    return answered
