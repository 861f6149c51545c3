"""Put the players' answers into words. Nothing here is escaped."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.wording.figures import Bar
from bot.wording.language import Language
from bot.wording.survey import choice_labels, question_text
from engine.exercise import reflection, survey
from engine.exercise.questions import MIN_ANSWERS, Result
from engine.exercise.state import Exercise


class Answered(NamedTuple):
    question: str
    bars: list[Bar]
    lines: list[str]


class Questionnaire(NamedTuple):
    """`answered` is keyed by question key. The `note` says why anything is missing."""

    title: str
    note: str
    answered: dict[str, Answered]


def survey_questionnaire(_: Language, exercise: Exercise) -> Questionnaire:
    results = survey.results(exercise)
    note = _(
        "Totals appear once the survey is closed, for questions with at least {number} answers.",
        number=MIN_ANSWERS,
    )
    answered = _answered(_, exercise, results)
    incomplete = _any_withheld(results) or not answered
    return Questionnaire(_("The survey"), note if incomplete else "", answered)


def reflection_questionnaire(_: Language, exercise: Exercise) -> Questionnaire:
    results, notes = reflection.results(exercise), []
    if _any_withheld(results):
        withheld = _(
            "Players answer under the last discussion message. Totals appear for questions with "
            "at least {number} answers.",
            number=MIN_ANSWERS,
        )
        notes.append(withheld)
    if waiting := reflection.people_waiting(exercise):
        held = _(
            "Not shown yet: answers from {count} more. So that nobody stands out, they are added "
            "once there are {number}, or an hour after the last.",
            count=waiting,
            number=MIN_ANSWERS,
        )
        notes.append(held)
    return Questionnaire(
        _("The closing reflection"), " ".join(notes), _answered(_, exercise, results)
    )


def questionnaires(_: Language, exercise: Exercise) -> dict[str, Questionnaire]:
    """Leave out the reflection before the reveal, since it has not been asked yet."""
    parts = {"survey": survey_questionnaire(_, exercise)}
    if exercise.revealed:
        parts["reflection"] = reflection_questionnaire(_, exercise)
    if exercise.solo:
        return {key: part._replace(note="") for key, part in parts.items() if part.answered}
    return parts


def _any_withheld(results: Sequence[Result]) -> bool:
    return any(result.question.choices and not result.counts for result in results)


def _answered(_: Language, exercise: Exercise, results: Sequence[Result]) -> dict[str, Answered]:
    answered = {}
    for question, counts, lines in results:
        labels, total = choice_labels(_, question), sum(counts.values())
        bars = [Bar(labels[choice], count, total) for choice, count in counts.items()]
        if bars and exercise.solo:
            bars, lines = [], [bar.label for bar in bars if bar.part]
        if bars or lines:
            answered[question.key] = Answered(question_text(_, question), bars, lines)
    return answered
