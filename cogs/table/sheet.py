"""A sheet, its questions, and why a card won."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.platform.formatter import Formatter, lines, paragraphs
from bot.platform.message import Row, Screen
from bot.wording.sheet import sheet_parts, why, worked_part
from engine.cards import Card
from engine.rules import Rules
from engine.sheets import Pack, Sheet, quiz, worked_round


def sheet_screen(fmt: Formatter, sheet: Sheet, *rows: Row, note: str = "") -> Screen:
    _ = fmt._
    example = worked_part(_, sheet.rules, fmt.cards(worked_round(sheet.rules)), fmt.card)
    parts = [*sheet_parts(_, sheet.rules), example]
    text = paragraphs(note, *(f"**{heading}**\n{body}" for heading, body in parts))
    return Screen(sheet.title, text, rows)


def why_screen(fmt: Formatter, played: Sequence[Card], rules: Rules) -> Screen:
    _ = fmt._
    text = lines(f"## {fmt.cards(played)}", why(_, played, rules, fmt.card))
    return Screen(_("The previous round"), text, (back_to_hand(fmt),))


def back_to_hand(fmt: Formatter, style: ButtonStyle = ButtonStyle.primary) -> Row:
    _ = fmt._
    return (fmt.button(_("Show hand"), "refresh", style=style),)


def lesson(fmt: Formatter, pack: Pack, sheet: Sheet, passed: int, feedback: str = "") -> Screen:
    """The sheet, with the next of its questions below it, so that the answer can be looked up."""
    _ = fmt._
    questions = quiz(pack, sheet.rules)
    done = passed >= len(questions)
    hand = back_to_hand(fmt, ButtonStyle.primary if done else ButtonStyle.secondary)
    if done:
        question = _("**Every answer is right.** Now practise with your table.")
        row: Row = ()
    else:
        heading = _(
            "Question {number} of {total}: who wins this round?",
            number=passed + 1,
            total=len(questions),
        )
        played = _("Played in this order: {cards}", cards=fmt.cards(questions[passed]))
        question = f"**{heading}**\n{played}"
        row = tuple(
            fmt.button(
                "" if fmt.faces else _("{card} wins", card=card),
                "quiz",
                passed,
                card,
                style=ButtonStyle.primary,
                emoji=fmt.faces.get(card),
            )
            for card in questions[passed]
        )
    shown = sheet_screen(fmt, sheet)
    return Screen(shown.title, paragraphs(shown.text, feedback, question), (row, hand))
