"""Translate the engine's suits, players and phrases."""

from bot.wording.language import Language
from bot.wording.user_text import readable
from engine.cards import Suit
from engine.phrases import N_, Phrase
from engine.players import Player

COMPUTER_MARK = "🤖"
# They are the same in every language, and no two begin alike.
COMPUTER_NAMES = (
    "Chip", "Pixel", "Turbo", "Gizmo", "Volt", "Nano", "Echo", "Radar", "Laser", "Zoom",
)  # fmt: skip
SUIT_WORDS = {
    Suit.CLUBS: N_("clubs"),
    Suit.SPADES: N_("spades"),
    Suit.DIAMONDS: N_("diamonds"),
    Suit.HEARTS: N_("hearts"),
}


def plain_name(_: Language, player: Player) -> str:
    """Return the name unescaped, for places without formatting such as a button."""
    if player.computer:
        again, index = divmod(int(player.name) - 1, len(COMPUTER_NAMES))
        return f"{COMPUTER_MARK}\u00a0{COMPUTER_NAMES[index]}{again + 1 if again else ''}"
    return readable(player.name) or _("Former player")


def suit_name(_: Language, suit: Suit) -> str:
    return _(SUIT_WORDS[suit])


def translate(_: Language, phrase: Phrase, **more: object) -> str:
    values = {**more, **phrase.values}
    named = {key: suit_name(_, v) if isinstance(v, Suit) else v for key, v in values.items()}
    return _(phrase.english, **named)
