"""The Ace is the highest card, or ranks under the 8."""

from collections.abc import Sequence
from enum import StrEnum, auto

from engine.cards import Rank, cards
from engine.differences.difference import Cards, Difference, SheetText
from engine.phrases import N_, Phrase


class Ace(StrEnum):
    HIGHEST = auto()
    LOWEST = auto()


def _order(ace: Ace, ranks: Sequence[Rank]) -> Sequence[Rank]:
    others = [rank for rank in ranks if rank is not Rank.ACE]
    return [*others, Rank.ACE] if ace is Ace.HIGHEST else [Rank.ACE, *others]


def _remark(ace: Ace, rivals: Cards) -> Phrase | None:
    decided = len(rivals) > 1 and any(card.rank is Rank.ACE for card in rivals)
    return Phrase(_REMARK[ace]) if decided else None


_ON_SHEET = {
    Ace.HIGHEST: N_("The Ace is the highest card."),
    Ace.LOWEST: N_("The Ace is the lowest card."),
}
_REMARK = {Ace.HIGHEST: N_("The Ace is highest."), Ace.LOWEST: N_("The Ace is lowest.")}
_SUMMARY = {Ace.HIGHEST: N_("Ace highest"), Ace.LOWEST: N_("Ace lowest")}

ACE: Difference[Ace] = Difference(
    field="ace",
    order=_order,
    sheet_text=lambda ace: SheetText(cards=Phrase(_ON_SHEET[ace])),
    question=lambda ace: cards("9♣ A♣ K♣"),
    remark=_remark,
    summary=lambda ace: Phrase(_SUMMARY[ace]),
    subject=Phrase(N_("the Ace")),
)
