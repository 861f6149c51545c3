"""The report's first page, for a reader who was not there. It names nobody."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.wording import answers, figures
from bot.wording.figures import MIN_CASES, Bar, Figure
from bot.wording.language import Language
from engine.exercise import survey
from engine.exercise.debrief import Debrief
from engine.exercise.questions import SURVEY

FINDINGS = 3
# With more, the page would not print on one sheet.
MOST_INTENTIONS = 6
INTENTIONS_LENGTH = 700


class FirstPage(NamedTuple):
    who: str
    about: str
    findings: list[str]
    caution: str
    figure: Figure | None
    intentions: list[str]
    intentions_note: str


def first_page(_: Language, debrief: Debrief, date: str) -> FirstPage:
    about = _(
        "Each table learned a simple card game, from rules that differed slightly without anyone "
        "being told. Players then changed tables in silence, and met people who were just as sure "
        "of other rules. Afterwards the differences were shown, so that the group could discuss "
        "what happens when unspoken rules meet."
    )
    findings = [*_in_play(_, debrief), *_in_the_survey(_, debrief), *_going_along(_, debrief)]
    caution = _(
        "These are counts from one group in a game. They do not measure anyone's skills, or how "
        "they behave at work."
    )
    if debrief.group.total.disagreements < MIN_CASES:
        caution = f"{_(figures.TOO_LITTLE)} {caution}"
    return FirstPage(
        _who(_, debrief, date),
        about,
        findings[:FINDINGS] or [figures.no_figures(_, debrief)],
        caution,
        _figure(_, debrief),
        *_intentions(_, debrief),
    )


def _who(_: Language, debrief: Debrief, date: str) -> str:
    exercise = debrief.exercise
    joined = len(debrief.stories) if exercise.rehearsal else len(debrief.pseudonyms)
    people = sum(bool(story.rounds) for story in debrief.stories.values()) or joined
    took_part = _.ngettext(
        "{count} player took part on {date}.",
        "{count} players took part on {date}.",
        people,
        date=date,
    )
    played = _.ngettext(
        "They played {count} game at {tables} tables.",
        "They played {count} games at {tables} tables.",
        exercise.game,
        tables=len(exercise.tables),
    )
    absent = _.ngettext(
        "{count} more had joined, but played in none of them.",
        "{count} more had joined, but played in none of them.",
        joined - people,
    )
    return " ".join([took_part, played, *([absent] if joined > people else [])])


def _counts(part: int, whole: int) -> dict[str, int]:
    return {"part": part, "whole": whole, "percent": figures.percent(part, whole)}


def _in_play(_: Language, debrief: Debrief) -> Iterator[str]:
    total = debrief.group.total
    if total.rounds:
        yield _(
            "In {part} of {whole} rounds ({percent}%), people at one table had learned rules that "
            "named different winners.",
            **_counts(total.disagreements, total.rounds),
        )
    if total.disagreements:
        yield _(
            "Someone objected in {part} of those {whole} rounds ({percent}%).",
            **_counts(total.clashes, total.disagreements),
        )


def _in_the_survey(_: Language, debrief: Debrief) -> Iterator[str]:
    """A trainer who reworded the question may have asked something else."""
    for question, counts, _lines in survey.results(debrief.exercise):
        if question in SURVEY and question.key == "cause" and counts:
            blamed = counts["cheated"] + counts["others_misunderstood"]
            yield _(
                "Before they were told, {part} of the {whole} who answered ({percent}%) put a "
                "surprising round down to others cheating or misunderstanding.",
                **_counts(blamed, sum(counts.values())),
            )


def _going_along(_: Language, debrief: Debrief) -> Iterator[str]:
    total = debrief.group.total
    if total.fingers:
        yield _(
            "When people pointed at a winner while the rules differed, they went along with "
            "someone else's rules in {part} of {whole} cases ({percent}%).",
            **_counts(total.went_along, total.fingers),
        )


def _figure(_: Language, debrief: Debrief) -> Figure | None:
    total = debrief.group.total
    counts = (
        (_("The rules agreed"), total.rounds - total.disagreements),
        (_("They differed, and nobody objected"), total.quiet),
        (_("They differed, and someone objected"), total.clashes),
    )
    bars = [Bar(label, count, total.rounds) for label, count in counts]
    return Figure(_("How the rounds went"), "", bars) if total.rounds >= MIN_CASES else None


def _intentions(_: Language, debrief: Debrief) -> tuple[list[str], str]:
    """People may name each other, so such lines are left to the pages that follow."""
    exercise = debrief.exercise
    reflection = answers.questionnaires(_, exercise).get("reflection")
    asked = reflection.answered.get("intention") if reflection else None
    if asked is None:
        return [], _("No answers to that are in yet.")
    names = {word for name in exercise.names.values() for word in _words(name) if len(word) > 2}
    shown: list[str] = []
    for line in (line for line in dict.fromkeys(asked.lines) if not names & _words(line)):
        if len(shown) < MOST_INTENTIONS and sum(map(len, [*shown, line])) <= INTENTIONS_LENGTH:
            shown.append(line)
    rest = _(
        "These are {shown} of {total} answers. All of them are further on in the report.",
        shown=len(shown),
        total=len(asked.lines),
    )
    return shown, rest if len(shown) < len(asked.lines) else ""


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))
