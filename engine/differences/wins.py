"""The highest card wins, or the lowest. The ranks keep their order, so a sheet reads much alike.

It adds no sentence to a sheet: each that names the highest has an `if_lowest` form.
"""

from enum import StrEnum, auto

from engine.cards import cards
from engine.differences.difference import Difference, SheetText
from engine.phrases import N_, Phrase


class Wins(StrEnum):
    HIGHEST = auto()
    LOWEST = auto()


_SUMMARY = {Wins.HIGHEST: N_("highest card wins"), Wins.LOWEST: N_("lowest card wins")}

WINS: Difference[Wins] = Difference(
    field="wins",
    strength=lambda wins, ranks: ranks if wins is Wins.HIGHEST else ranks[::-1],
    sheet_text=lambda wins: SheetText(),
    question=lambda wins: cards("9♣ Q♣ 8♣"),
    summary=lambda wins: Phrase(_SUMMARY[wins]),
    subject=Phrase(N_("whether high or low wins")),
)
