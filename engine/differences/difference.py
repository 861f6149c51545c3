from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from engine.cards import Card, Rank
from engine.phrases import Phrase

V = TypeVar("V")
Cards = Sequence[Card]


class SheetText(NamedTuple):
    """A difference may add to three of a sheet's usual parts, and add a part of its own."""

    cards: Phrase | None = None
    winning: Phrase | None = None
    own_part: tuple[Phrase, Phrase] | None = None
    words: Phrase | None = None


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Difference(Generic[V]):
    """Each function takes first the value that a sheet has in the `field` of its `Rules`.

    A round's rivals are the cards that could win it: unless a difference says otherwise, those of
    the opening suit.
    """

    field: str

    # Its effect: on the ranks from low to high, then from weak to strong, and on a round's rivals.
    order: Callable[[V, Sequence[Rank]], Sequence[Rank]] = lambda value, ranks: ranks
    strength: Callable[[V, Sequence[Rank]], Sequence[Rank]] = lambda value, ranks: ranks
    rivals: Callable[[V, Cards, Cards], Cards] = lambda value, played, rivals: rivals

    sheet_text: Callable[[V], SheetText]
    # A round that only someone who has read this part of their sheet judges rightly.
    question: Callable[[V], tuple[Card, ...]]

    # Why a card won: a reason in place of the usual one, and a remark to follow it.
    reason: Callable[[V, Cards, Cards], Phrase | None] = lambda value, played, rivals: None
    remark: Callable[[V, Cards], Phrase | None] = lambda value, rivals: None

    # After the reveal: the value in a few words, and what a clash was "over".
    # A `definition` explains a word of its own to someone who has never played.
    summary: Callable[[V], Phrase]
    subject: Phrase
    definition: Phrase | None = None
