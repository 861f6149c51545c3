"""Every screen is written with a formatter: a language, card faces and a match's button IDs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import ceil

from discord import ButtonStyle

from bot.platform.markup import (
    escape,
    timestamp,
)
from bot.platform.message import Button
from bot.wording.language import Language
from bot.wording.names import plain_name, suit_name
from engine.cards import Card, Suit
from engine.players import Player

ID_VERSION = "k1"


# A panel names each player several times, and is drawn for every card.
_escape_name = lru_cache(4096)(escape)


def with_shared_labels(sentence: str, _: Language, shared: Language) -> str:
    """A private sentence must name a shared button as it is labelled: in the server's language."""
    for label in ("Join", "Add computer", "Deal", "Show hand", "Answer the survey"):
        sentence = sentence.replace(f"**{_(label)}**", f"**{shared(label)}**")
    return sentence


def in_rows(buttons: Sequence[Button], most: int = 5) -> tuple[tuple[Button, ...], ...]:
    """Make rows of about equal length, which wrap better on a phone than full ones."""
    count = ceil(len(buttons) / most)
    width = ceil(len(buttons) / count) if buttons else 1
    return tuple(tuple(buttons[i : i + width]) for i in range(0, len(buttons), width))


@dataclass(frozen=True, slots=True)
class Formatter:
    """`faces` maps cards to their emoji. `behind` turns the bot's clock into Discord's."""

    _: Language
    match_id: int = 0
    faces: Mapping[Card, str] = field(default_factory=dict)
    behind: float = 0

    def id(self, verb: str, *arguments: object) -> str:
        return ":".join(map(str, (ID_VERSION, verb, self.match_id, *arguments)))

    def button(
        self,
        label: str,
        verb: str,
        *arguments: object,
        style: ButtonStyle = ButtonStyle.secondary,
        enabled: bool = True,
        emoji: str | None = None,
    ) -> Button:
        return Button(label, self.id(verb, *arguments), style, enabled, emoji)

    def name(self, player: Player) -> str:
        name = plain_name(self._, player)
        return name if player.computer else _escape_name(name)

    def names(self, players: Iterable[Player]) -> str:
        return ", ".join(self.name(player) for player in players)

    def card(self, card: Card) -> str:
        """Return the card's face, or `K♠` where there are no faces."""
        return self.faces.get(card) or str(card)

    def card_in_full(self, card: Card) -> str:
        """Without a face the suit is also named, as ♣ and ♠ may be drawn dark on dark."""
        return self.faces.get(card) or f"{card} {self.suit(card.suit)}"

    def cards(self, cards: Iterable[Card]) -> str:
        return (" " if self.faces else " · ").join(map(self.card, cards))

    def suit(self, suit: Suit) -> str:
        return suit_name(self._, suit)

    def time_of_day(self, reading: float) -> str:
        """Discord shows this as `14:35`, in each reader's own zone."""
        return timestamp(reading + self.behind, "t")

    def duration(self, seconds: float) -> str:
        """Put a length of time in words, since Discord's own countdown stands still on phones."""
        _, whole = self._, max(1, round(seconds))
        if whole % 60:
            return _.ngettext("{count} second", "{count} seconds", whole)
        return _.ngettext("{count} minute", "{count} minutes", whole // 60)

    def rounds(self, count: int) -> str:
        _ = self._
        return _.ngettext("{count} round", "{count} rounds", count)

    def score(self, sets: int, rounds: int) -> str:
        _ = self._
        return _.ngettext("{count} set", "{count} sets", sets) + ", " + self.rounds(rounds)


def page_number(fmt: Formatter, page: int, pages: int) -> str:
    _ = fmt._
    return _("Page {number} of {total}", number=page + 1, total=pages)


def page_buttons(
    fmt: Formatter, page: int, pages: int, verb: str, *args: object
) -> tuple[Button, ...]:
    _ = fmt._
    return (
        fmt.button(_("Previous page"), verb, *args, page - 1, enabled=page > 0),
        fmt.button(_("Next page"), verb, *args, page + 1, enabled=page < pages - 1),
    )
