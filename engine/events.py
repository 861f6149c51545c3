"""Events say what happened. Players appear by number, and no event holds an unplayed card.

Events are stored under their class names, so a released name or field never changes.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar

from engine.cards import Card
from engine.rules import Rules, hand_size


@dataclass(frozen=True, slots=True)
class Event:
    """An event that is neither a fact nor news only changes the figures that are stored."""


@dataclass(frozen=True, slots=True)
class Fact(Event):
    """A fact is kept in the log permanently."""


@dataclass(frozen=True, slots=True)
class News(Event):
    """News is posted once, if its match announces it."""

    # Its text follows the match, so after a restart a posted copy is recognised by its title.
    known_by_title: ClassVar[bool] = False


@dataclass(frozen=True, slots=True)
class TableNews(News):
    table: int


class Sign(StrEnum):
    TAKE = auto()
    POINT = auto()
    OBJECT = auto()


class Gesture(StrEnum):
    PUZZLED = auto()
    NO = auto()
    YES = auto()
    ANNOYED = auto()
    APPLAUSE = auto()
    UP = auto()
    DOWN = auto()


class Automatic(StrEnum):
    """This is why a card was played for a person who is at the table."""

    MISSED_TURN = auto()
    ONLY_CARD = auto()


class Ending(StrEnum):
    PLAYED_OUT = auto()
    STOPPED = auto()
    ABANDONED = auto()
    NO_CHANNEL = auto()
    TOO_FEW = auto()
    # Its time came while the bot was down, or its channel was in use.
    MISSED = auto()
    # Nobody could play it for over an hour.
    INTERRUPTED = auto()
    # It was played after the backup from which the database was restored.
    NOT_RECORDED = auto()
    # The bot gave it up after errors of its own.
    FAILED = auto()


@dataclass(frozen=True, slots=True)
class Dealt(Fact):
    table: int
    players: tuple[int, ...]
    counts: bool


@dataclass(frozen=True, slots=True)
class CardPlayed(Fact):
    table: int
    player: int
    card: Card
    automatic: Automatic | None = None


@dataclass(frozen=True, slots=True)
class Part:
    """This is one player's part in a round.

    `by_person` is true if they pressed the card. `believes` is the winner under this player's own
    `rules`, and `finger` is where they pointed last.
    """

    player: int
    card: Card
    by_person: bool
    rules: Rules
    believes: int
    finger: int | None = None


@dataclass(frozen=True, slots=True)
class Signal:
    player: int
    sign: Sign
    target: int | None
    by_person: bool


@dataclass(frozen=True, slots=True)
class GestureMade:
    """`after` counts the round's earlier signals, and is None before the round's last card."""

    player: int
    shown: Gesture | Card
    after: int | None


@dataclass(frozen=True, slots=True)
class RoundEnded(Fact):
    """`game` is 0 in casual play and practice. `credited` is the winner, if standings count it."""

    table: int
    game: int
    set_number: int
    number: int
    parts: tuple[Part, ...]
    signals: tuple[Signal, ...]
    disputed: bool
    winner: int | None
    credited: int | None
    gestures: tuple[GestureMade, ...] = ()

    @property
    def practice(self) -> bool:
        return bool(self.table) and not self.game


@dataclass(frozen=True, slots=True)
class Outcome:
    """This compares one player's set with par. A person's `rounds` leave out a stand-in's.

    `own_cards` is how many they pressed themselves.
    """

    player: int
    rounds: int
    par: float
    own_cards: int

    @property
    def above_par(self) -> float:
        return round(self.rounds - self.par, 1)


@dataclass(frozen=True, slots=True)
class RatingChange:
    player: int
    rating: int
    change: int


@dataclass(frozen=True, slots=True)
class SetEnded(Fact, TableNews):
    """`rounds` holds each round's winner and their card. `present` are the people who played it.

    For the standings, `earned_by` are the winners whose own rounds were enough, and `stood_in`
    names a person once for each round that a stand-in won for them.
    Only a table with public rules has `outcomes`. If the set was cut short, `given_up_by` are those
    who stopped it or had left it to a stand-in.
    """

    game: int
    number: int
    rounds: tuple[tuple[int, Card] | None, ...]
    winners: tuple[int, ...]
    present: tuple[int, ...]
    earned_by: tuple[int, ...] = ()
    stood_in: tuple[int, ...] = ()
    outcomes: tuple[Outcome, ...] = ()
    given_up_by: tuple[int, ...] = ()

    @property
    def played_out(self) -> bool:
        """Only a set with `outcomes` can tell."""
        return len(self.rounds) == hand_size(len(self.outcomes))


@dataclass(frozen=True, slots=True)
class SetVoided(Fact):
    """An unfinished set counts for nothing. `credited` names a person for each round they lose."""

    table: int
    credited: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Reminded(TableNews):
    player: int
    version: int


@dataclass(frozen=True, slots=True)
class StoodIn(TableNews):
    player: int
    left: bool


@dataclass(frozen=True, slots=True)
class Called(TableNews):
    player: int


@dataclass(frozen=True, slots=True)
class StoppedBy(News):
    """A moderator has stopped someone else's tournament, whose hosts are told."""

    user: int


@dataclass(frozen=True, slots=True)
class SheetsRevealed(Event):
    """The match's players have seen all its sheets, so they may be given any sheet from now on."""
