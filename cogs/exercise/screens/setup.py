"""On these pages and forms a trainer changes the survey and the discussion."""

from dataclasses import replace
from enum import StrEnum, auto
from typing import NamedTuple

from discord import ButtonStyle

from bot.platform.form import Field
from bot.platform.formatter import Formatter, in_rows
from bot.platform.markup import escape, lines, paragraphs
from bot.platform.message import Screen
from bot.wording import discussion
from bot.wording.language import Language
from bot.wording.survey import choice_labels, question_text
from engine.exercise import setup
from engine.exercise.questions import SURVEY, TOPICS
from engine.exercise.state import Exercise

# A list shows only the start of each entry, so that the longest fit one message.
HEADING_SHOWN, LINES_SHOWN = 70, 80
# Well over what is allowed, so that a paste is refused with a reason and not cut without one.
LINES_FIELD_LENGTH = 4000


class Part(StrEnum):
    SURVEY = auto()
    DISCUSSION = auto()


class Entry(NamedTuple):
    """An entry is a question with its answers, or a topic with its questions."""

    heading: str = ""
    lines: tuple[str, ...] = ()


def entries(_: Language, exercise: Exercise, part: Part) -> dict[str, Entry]:
    """Return the entries by key, with standard texts in this language."""
    if part is Part.SURVEY:
        return {
            question.key: Entry(question_text(_, question), (*choice_labels(_, question).values(),))
            for question in exercise.questions
        }
    return {
        topic.key: Entry(discussion.title(_, topic), (*discussion.questions(_, topic),))
        for topic in exercise.topics
    }


def list_page(fmt: Formatter, exercise: Exercise, *, part: Part, language: Language) -> Screen:
    _, listed = fmt._, entries(language, exercise, part)
    if part is Part.SURVEY:
        most, add = setup.MAX_QUESTIONS, _("Add a question")
        standard = exercise.questions == SURVEY
        about = _(
            "Players answer these straight after the games, so give nothing away. They are then "
            "asked for one line of their own."
        )
        full = _("That is {number} questions, the most that the survey holds.", number=most)
    else:
        most, add, standard = setup.MAX_TOPICS, _("Add a topic"), exercise.topics == TOPICS
        about = _("After the reveal you post these topics one at a time.")
        full = _("That is {number} topics, the most that the discussion holds.", number=most)
    rows = (
        lines(
            f"**{number}** · **{_shortened(entry.heading, HEADING_SHOWN)}**",
            _shortened(" · ".join(entry.lines), LINES_SHOWN) or _("Answered in their own words."),
        )
        for number, entry in enumerate(listed.values(), 1)
    )
    how = _("Press a number to change or remove it. This server's next tournament keeps them.")
    numbers = [fmt.button(str(n), "entry", part, key) for n, key in enumerate(listed, 1)]
    last = (
        fmt.button(_("Back"), "panel", 0, style=ButtonStyle.primary),
        fmt.button(add, "edit", part, "", enabled=len(listed) < most),
        *([] if standard else [fmt.button(_("Use the standard ones"), "standard", part)]),
    )
    text = paragraphs(about, *rows, how if listed else "", full if len(listed) >= most else "")
    return Screen(title(fmt, part), text, (*in_rows(numbers), last))


def entry_page(
    fmt: Formatter, exercise: Exercise, *, part: Part, key: str, language: Language
) -> Screen:
    _ = fmt._
    if (entry := entries(language, exercise, part).get(key)) is None:
        return list_page(fmt, exercise, part=part, language=language)
    below = lines(*(f"- {escape(line)}" for line in entry.lines))
    row = (
        fmt.button(_("Change"), "edit", part, key, style=ButtonStyle.primary),
        fmt.button(_("Remove"), "discard", part, key),
        fmt.button(_("Back"), "questions", part),
    )
    text = lines(f"**{escape(entry.heading)}**", below or _("Answered in their own words."))
    return Screen(title(fmt, part), text, (row,))


def not_saved_page(fmt: Formatter, part: Part, key: str, form: int, why: str) -> Screen:
    _ = fmt._
    row = (
        fmt.button(_("Correct it"), "redo", part, key, form, style=ButtonStyle.primary),
        fmt.button(_("Cancel"), "questions", part),
    )
    return Screen(title(fmt, part), lines(_("⚠️ **That is not saved yet.**"), why), (row,))


def discard_page(
    fmt: Formatter, exercise: Exercise, *, part: Part, key: str, language: Language
) -> Screen:
    _, page = fmt._, entry_page(fmt, exercise, part=part, key=key, language=language)
    if key not in entries(language, exercise, part):
        return page
    row = (
        fmt.button(_("Confirm"), "discarded", part, key, style=ButtonStyle.danger),
        fmt.button(_("Cancel"), "entry", part, key),
    )
    question = _("Remove this, here and from this server's next tournament?")
    return replace(page, text=paragraphs(page.text, question), rows=(row,))


def restore_page(fmt: Formatter, exercise: Exercise, *, part: Part) -> Screen:
    _ = fmt._
    row = (
        fmt.button(_("Confirm"), "restore", part, style=ButtonStyle.danger),
        fmt.button(_("Cancel"), "questions", part),
    )
    question = _("Go back to the standard questions? Your own are dropped.")
    return Screen(title(fmt, part), question, (row,))


def fields(_: Language, part: Part, entry: Entry) -> tuple[Field, Field]:
    if part is Part.SURVEY:
        heading = Field(_("Question"), "heading", setup.QUESTION_LENGTH)
        below = Field(
            _("Answers, one on each line"),
            "lines",
            LINES_FIELD_LENGTH,
            _(
                "2 to {number}, of up to {length} characters. With none, players write their own.",
                number=setup.MAX_CHOICES,
                length=setup.LABEL_LENGTH,
            ),
            required=False,
        )
    else:
        heading = Field(_("Title"), "heading", setup.TITLE_LENGTH)
        below = Field(
            _("Questions, one on each line"),
            "lines",
            LINES_FIELD_LENGTH,
            _(
                "1 to {number}, of up to {length} characters.",
                number=setup.MAX_IN_TOPIC,
                length=setup.QUESTION_LENGTH,
            ),
        )
    about = _("Up to {length} characters.", length=heading.length)
    return (
        heading._replace(value=entry.heading, about=about, lines=part is Part.SURVEY),
        below._replace(value="\n".join(entry.lines), lines=True),
    )


def title(fmt: Formatter, part: Part) -> str:
    _ = fmt._
    return _("The survey") if part is Part.SURVEY else _("Questions to talk about")


def _shortened(text: str, most: int) -> str:
    return escape(text if len(text) <= most else text[: most - 1].rstrip() + "…")
