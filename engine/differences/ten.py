"""The 10 has its usual place, or outranks the King. A sheet does not remark on the usual."""

from collections.abc import Sequence
from enum import StrEnum, auto

from engine.cards import Rank, cards
from engine.differences.difference import Cards, Difference, SheetText
from engine.phrases import N_, Phrase


class Ten(StrEnum):
    UNDER_JACK = auto()
    OVER_KING = auto()


_OVER_KING = Phrase(N_("The 10 ranks just above the King."))
_SUMMARY = {Ten.UNDER_JACK: N_("10 below the Jack"), Ten.OVER_KING: N_("10 above the King")}


def _order(ten: Ten, ranks: Sequence[Rank]) -> Sequence[Rank]:
    if ten is Ten.UNDER_JACK:
        return ranks
    order: list[Rank] = [rank for rank in ranks if rank is not Rank.TEN]
    order.insert(order.index(Rank.KING) + 1, Rank.TEN)
    return order


def _remark(ten: Ten, rivals: Cards) -> Phrase | None:
    ranks = {card.rank for card in rivals}
    met = Rank.TEN in ranks and ranks & {Rank.JACK, Rank.QUEEN, Rank.KING}
    return _OVER_KING if met and ten is Ten.OVER_KING else None


TEN: Difference[Ten] = Difference(
    field="ten",
    order=_order,
    sheet_text=lambda ten: SheetText(cards=_OVER_KING if ten is Ten.OVER_KING else None),
    question=lambda ten: cards("J♦ 10♦ K♦"),
    remark=_remark,
    summary=lambda ten: Phrase(_SUMMARY[ten]),
    subject=Phrase(N_("the 10")),
)
