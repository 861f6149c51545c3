"""An entrant learns from a sheet and its questions."""

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.markup import paragraphs
from bot.platform.message import Row, Screen
from cogs.table.sheet import back_to_hand, sheet_screen
from engine.sheets import Pack, Sheet, quiz


def lesson(fmt: Formatter, pack: Pack, sheet: Sheet, passed: int, feedback: str = "") -> Screen:
    """Draw the next question below the sheet, so that the answer can be looked up."""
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
