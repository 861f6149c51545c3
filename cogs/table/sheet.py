"""These screens show a sheet, and explain why a card won."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Row, Screen
from bot.wording.sheet import sheet_parts, why_card_wins, worked_part
from engine.cards import Card
from engine.rules import Rules
from engine.sheets import Sheet, worked_round


def sheet_screen(fmt: Formatter, sheet: Sheet, *rows: Row, note: str = "") -> Screen:
    _ = fmt._
    example = worked_part(_, sheet.rules, fmt.cards(worked_round(sheet.rules)), fmt.card)
    parts = [*sheet_parts(_, sheet.rules), example]
    text = paragraphs(note, *(f"**{heading}**\n{body}" for heading, body in parts))
    return Screen(sheet.title, text, rows)


def why_screen(fmt: Formatter, played: Sequence[Card], rules: Rules) -> Screen:
    _ = fmt._
    text = lines(f"## {fmt.cards(played)}", why_card_wins(_, played, rules, fmt.card))
    return Screen(_("The previous round"), text, (back_to_hand(fmt),))


def back_to_hand(fmt: Formatter, style: ButtonStyle = ButtonStyle.primary) -> Row:
    _ = fmt._
    return (fmt.button(_("Show hand"), "refresh", style=style),)
