"""The sheets that tables learn from, and the examples on them."""

from dataclasses import dataclass

from engine.cards import Card, Rank, Suit
from engine.differences import DIFFERENCES
from engine.differences.ace import Ace
from engine.differences.thumbs import example_suits
from engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    rules: Rules


def _pack(*values: tuple[Ace, Suit | None]) -> tuple[Sheet, ...]:
    """The only mark on a sheet is which letter of its title is the capital."""
    name = "kwikslag"
    return tuple(
        Sheet(name[:place] + name[place:].capitalize(), Rules(ace, thumbs))
        for place, (ace, thumbs) in enumerate(values)
    )


PACKS = {
    "classic": _pack(
        (Ace.HIGHEST, Suit.HEARTS),
        (Ace.LOWEST, Suit.HEARTS),
        (Ace.LOWEST, None),
        (Ace.LOWEST, Suit.HEARTS),
        (Ace.HIGHEST, Suit.HEARTS),
        (Ace.HIGHEST, None),
        (Ace.LOWEST, None),
    ),
    "gentle": _pack(
        (Ace.HIGHEST, Suit.HEARTS),
        (Ace.LOWEST, Suit.HEARTS),
        (Ace.LOWEST, None),
        (Ace.HIGHEST, None),
    ),
    "wide": _pack(
        (Ace.HIGHEST, Suit.HEARTS),
        (Ace.LOWEST, Suit.SPADES),
        (Ace.HIGHEST, None),
        (Ace.LOWEST, Suit.DIAMONDS),
        (Ace.HIGHEST, Suit.CLUBS),
        (Ace.LOWEST, None),
        (Ace.HIGHEST, Suit.DIAMONDS),
    ),
}
CLASSIC = PACKS["classic"]
QUIZ_LENGTH = len(DIFFERENCES)


def sheets_for(pack: str, tables: int, *, ring: bool) -> tuple[Sheet, ...]:
    """Table n gets sheet n, repeating; the last table never matches a neighbour."""
    sheets: tuple[Sheet, ...] = ()
    for number in range(1, tables + 1):
        sheets += (next_sheet(pack, sheets, closes_ring=ring and number == tables),)
    return sheets


def next_sheet(pack: str, given: tuple[Sheet, ...], *, closes_ring: bool) -> Sheet:
    """The sheet for a table that comes after those already `given` one."""
    sheets = PACKS[pack]
    neighbours = {sheet.rules for sheet in given[-1:] + (given[:1] if closes_ring else ())}
    start = len(given) % len(sheets)
    return next(s for s in sheets[start:] + sheets[:start] if s.rules not in neighbours)


def worked_round(rules: Rules) -> tuple[Card, ...]:
    """The example on a sheet: a player who cannot follow suit, and an Ace."""
    opening, other = example_suits(rules.thumbs)
    return (
        Card(Rank.TEN, opening),
        Card(Rank.ACE, opening),
        Card(Rank.NINE, other),
        Card(Rank.JACK, opening),
    )


def quiz(rules: Rules) -> tuple[tuple[Card, ...], ...]:
    """A round to judge for each point on which sheets can differ."""
    return tuple(difference.question(rules.value(difference)) for difference in DIFFERENCES)
