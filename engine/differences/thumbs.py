"""One suit beats the others, or none does. A sheet without thumbs never mentions them."""

from engine.cards import Card, Rank, Suit
from engine.differences.difference import Cards, Difference, SheetText
from engine.phrases import N_, Phrase


def example_suits(thumbs: Suit | None) -> tuple[Suit, Suit]:
    """Return an opening suit, and the suit of a player who cannot follow it."""
    other = thumbs or Suit.HEARTS
    return Suit.DIAMONDS if other is Suit.SPADES else Suit.SPADES, other


def _rivals(thumbs: Suit | None, played: Cards, rivals: Cards) -> Cards:
    return [card for card in played if card.suit is thumbs] or rivals


def _sheet_text(thumbs: Suit | None) -> SheetText:
    if thumbs is None:
        return SheetText()
    rule = N_(
        "The thumbs are {suit} {sign}. If you cannot follow suit you may play a thumb, but you "
        "need not. A thumb beats every other suit, and of several thumbs the highest wins."
    )
    if_lowest = N_(
        "The thumbs are {suit} {sign}. If you cannot follow suit you may play a thumb, but you "
        "need not. A thumb beats every other suit, and of several thumbs the lowest wins."
    )
    values = {"suit": thumbs, "sign": thumbs.value}
    return SheetText(
        winning=Phrase(N_("Only a thumb can beat it: see below.")),
        own_part=(Phrase(N_("Thumbs")), Phrase(rule, values, if_lowest)),
        words=Phrase(N_("*Byeing* is playing a thumb when you cannot follow suit.")),
    )


def _question(thumbs: Suit | None) -> tuple[Card, ...]:
    opening, other = example_suits(thumbs)
    return Card(Rank.QUEEN, opening), Card(Rank.EIGHT, other), Card(Rank.KING, opening)


def _reason(thumbs: Suit | None, played: Cards, rivals: Cards) -> Phrase | None:
    if rivals[0].suit is not thumbs or played[0].suit is thumbs:
        return None
    if len(rivals) == 1:
        return Phrase(N_("{card} wins: {suit} are thumbs, and beat every other suit."))
    return Phrase(
        N_("{card} wins: {suit} are thumbs, and it is the highest of them."),
        if_lowest=N_("{card} wins: {suit} are thumbs, and it is the lowest of them."),
    )


def _summary(thumbs: Suit | None) -> Phrase:
    if thumbs is None:
        return Phrase(N_("no suit beats the others"))
    return Phrase(N_("{suit} {sign} beat the other suits"), {"suit": thumbs, "sign": thumbs.value})


THUMBS: Difference[Suit | None] = Difference(
    field="thumbs",
    rivals=_rivals,
    sheet_text=_sheet_text,
    question=_question,
    reason=_reason,
    summary=_summary,
    subject=Phrase(N_("one suit beating the others")),
    definition=Phrase(N_("Where one suit beats the others, the sheet calls its cards “thumbs”.")),
)
