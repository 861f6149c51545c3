"""These functions draw one question of the survey or of the closing reflection."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.platform.formatter import Formatter, in_rows
from bot.platform.markup import escape, paragraphs
from bot.platform.message import Button, Screen
from bot.wording.survey import choice_labels, question_text
from cogs.exercise.screens import solo
from engine.exercise.questions import OWN_WORDS, REFLECTION, Question


def survey_question(
    fmt: Formatter, asked: Sequence[Question], index: int, *, alone: bool
) -> Screen:
    _, question = fmt._, asked[index]
    labels = choice_labels(_, question)
    buttons = [fmt.button(label, "answer", choice) for choice, label in labels.items()] or [
        fmt.button(_("Write a line"), "write", question.key, style=ButtonStyle.primary),
        fmt.button(_("Skip"), "wrote", question.key),
    ]
    return _screen(fmt, asked, index, buttons, alone=alone)


def reflection_question(fmt: Formatter, index: int, *, alone: bool) -> Screen:
    _, question = fmt._, REFLECTION[index]
    labels = choice_labels(_, question).items()
    buttons = [
        fmt.button(label, "reflected", question.key, choice) for choice, label in labels
    ] or [
        fmt.button(_("Write a line"), "reflect_in_words", question.key, style=ButtonStyle.primary),
        fmt.button(_("Skip"), "reflected", question.key),
    ]
    return _screen(fmt, REFLECTION, index, buttons, alone=alone)


def _screen(
    fmt: Formatter, asked: Sequence[Question], index: int, buttons: Sequence[Button], *, alone: bool
) -> Screen:
    _, question = fmt._, asked[index]
    title = _("Question {number} of {total}", number=index + 1, total=len(asked))
    heading = (
        _("Add one line of your own?") if question == OWN_WORDS else question_text(_, question)
    )
    if alone:
        who_reads = _("It goes into your own report.")
    elif question.choices:
        who_reads = _("Only totals are ever shown.")
    else:
        who_reads = _("The trainer reads it, without your name.")
    return Screen(title, paragraphs(f"**{escape(heading)}**", who_reads), in_rows(buttons, 2))


def reflection_button(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("My reflection"), "reflect", style=ButtonStyle.success)


def reflection_done(fmt: Formatter, *, alone: bool) -> Screen:
    _ = fmt._
    if alone:
        thanks = _("Thank you. Your answers are in your own report.")
        return Screen(_("The closing reflection"), thanks, ((solo.finish(fmt),),))
    return Screen(
        _("The closing reflection"), _("Thank you. Your answers are in, without your name.")
    )
