from dataclasses import dataclass

from engine.cards import Card, Rank, Suit
from engine.differences.ace import Ace
from engine.differences.ten import Ten
from engine.differences.thumbs import example_suits
from engine.differences.wins import Wins
from engine.rules import Rules, differences_among

TITLE = "kwikslag"


@dataclass(frozen=True, slots=True)
class Sheet:
    title: str
    rules: Rules

    @property
    def capital(self) -> int:
        """Return the index of the title's capital letter."""
        return next(place for place, letter in enumerate(self.title) if letter.isupper())


@dataclass(frozen=True, slots=True)
class Pack:
    """A pack lists each sheet's rules in table order. An exercise stores it, and not its name."""

    rules: tuple[Rules, ...]

    def __post_init__(self) -> None:
        if len(self.rules) > len(TITLE):
            raise ValueError(f"a pack holds at most {len(TITLE)} sheets: one for each capital")
        if len(set(self.rules)) < 2:
            raise ValueError("a pack needs at least two sheets whose rules differ")

    @property
    def sheets(self) -> tuple[Sheet, ...]:
        """The only mark on a sheet is which letter of its title is the capital."""
        return tuple(
            Sheet(TITLE[:place] + TITLE[place:].capitalize(), rules)
            for place, rules in enumerate(self.rules)
        )


def _pack(*values: tuple[Ace, Suit | None]) -> Pack:
    return Pack(tuple(Rules(*each) for each in values))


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
    # Those who have played before watch the Ace and the thumbs, and find them alike everywhere.
    "veterans": Pack(
        (
            Rules(Ace.HIGHEST, Suit.HEARTS, Ten.OVER_KING, Wins.HIGHEST),
            Rules(Ace.HIGHEST, Suit.HEARTS, Ten.UNDER_JACK, Wins.LOWEST),
            Rules(Ace.HIGHEST, Suit.HEARTS, Ten.OVER_KING, Wins.LOWEST),
            Rules(Ace.HIGHEST, Suit.HEARTS, Ten.UNDER_JACK, Wins.HIGHEST),
        )
    ),
}
CLASSIC = PACKS["classic"].sheets


def sheets_for(pack: Pack, tables: int, *, ring: bool) -> tuple[Sheet, ...]:
    """Table n gets sheet n, repeating, unless it would match a neighbour."""
    sheets: tuple[Sheet, ...] = ()
    for number in range(1, tables + 1):
        sheets += (next_sheet(pack, sheets, closes_ring=ring and number == tables),)
    return sheets


def next_sheet(pack: Pack, given: tuple[Sheet, ...], *, closes_ring: bool) -> Sheet:
    """Return the sheet for the table that comes after those already `given` one.

    Two sets of rules cannot alternate all the way round an odd ring: its ends then match.
    """
    sheets = pack.sheets
    before = [sheet.rules for sheet in given[-1:]]
    after = [sheet.rules for sheet in given[:1] if closes_ring]
    start = len(given) % len(sheets)
    return min(sheets[start:] + sheets[:start], key=lambda s: (s.rules in before, s.rules in after))


def worked_round(rules: Rules) -> tuple[Card, ...]:
    """Return a sheet's example, which has an Ace and a player who cannot follow suit."""
    opening, other = example_suits(rules.thumbs)
    return (
        Card(Rank.TEN, opening),
        Card(Rank.ACE, opening),
        Card(Rank.NINE, other),
        Card(Rank.JACK, opening),
    )


def quiz(pack: Pack, rules: Rules) -> tuple[tuple[Card, ...], ...]:
    """Return a round to judge by these rules for each point on which the pack's sheets differ."""
    return tuple(d.question(rules.value(d)) for d in differences_among(pack.rules))
