from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from random import Random
from typing import Any

from engine.cards import Card
from engine.errors import Reason, UserError
from engine.events import Automatic, Ending, Gesture, GestureMade, Outcome, RatingChange, Signal
from engine.players import Player
from engine.sheets import Sheet

WARNING_SECONDS = 10


def warning_time(end: float, length: float) -> float:
    """Warn ten seconds before a wait ends, or for its last third if that is shorter."""
    return end - min(WARNING_SECONDS, length / 3)


class Referee(StrEnum):
    """Either the sheet decides who won a round, or the players do in one of three ways."""

    SHEET = auto()
    CLAIM = auto()
    VOTE = auto()
    AGREE = auto()


class Stage(StrEnum):
    LOBBY = auto()
    PLAYING = auto()
    RESTING = auto()
    OVER = auto()


class Presence(StrEnum):
    HERE = auto()
    IDLE = auto()
    LEFT = auto()
    REMOVED = auto()


@dataclass(frozen=True, slots=True)
class Gestured:
    """This is a seat's latest gesture, with the one `before` it."""

    shown: Gesture | Card
    at: float
    version: int
    before: "Gestured | None" = None


@dataclass(frozen=True, slots=True)
class Seat:
    """`sheet` is the one its player learned, wherever they now sit.

    Of its `sets` and `rounds`, a stand-in won `sets_stood_in` and `rounds_stood_in`.
    `last_game` is the `earned` of the game before the last bell, and `came_from` the table that
    they left for this game, if any. The next bell leaves a seat that a trainer `placed`.
    `outcome` and `rating` are those of its player's last finished set.
    """

    player: Player
    sheet: Sheet
    hand: tuple[Card, ...] = ()
    presence: Presence = Presence.HERE
    missed: int = 0
    ready: bool = False
    sets: int = 0
    rounds: int = 0
    gestured: Gestured | None = None
    calling: bool = False
    last_game: tuple[int, int] | None = None
    came_from: int = 0
    placed: bool = False
    sets_stood_in: int = 0
    rounds_stood_in: int = 0
    outcome: Outcome | None = None
    rating: RatingChange | None = None

    @property
    def earned(self) -> tuple[int, int]:
        """Return the sets and rounds of this game that count in the standings."""
        return self.sets - self.sets_stood_in, self.rounds - self.rounds_stood_in

    @property
    def by_person(self) -> bool:
        return not self.player.computer and self.presence is Presence.HERE

    @property
    def gone(self) -> bool:
        return self.presence in (Presence.LEFT, Presence.REMOVED)


@dataclass(frozen=True, slots=True)
class Play:
    """A card is `by_person` if they pressed it. An `automatic` one is theirs too."""

    seat: int
    card: Card
    by_person: bool
    automatic: Automatic | None = None


@dataclass(frozen=True, slots=True)
class Round:
    """`winner` is the seat that won this finished round, or None if the pile went unscored.

    It was `taken_in_person` if its winner pressed for the pile, whoever played their card.
    If its winner has since been moved to another table, `taken_along` is that player's number.
    """

    number: int
    plays: tuple[Play, ...]
    winner: int | None
    fingers: tuple[int | None, ...] = ()
    taken_along: int | None = None
    taken_in_person: bool = False

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(play.card for play in self.plays)

    @property
    def earned(self) -> bool:
        """Return whether a person won it, and not a stand-in or a computer."""
        own = [play.seat for play in self.plays if play.by_person or play.automatic]
        return self.winner in own or self.taken_in_person

    def play_of(self, seat: int) -> Play:
        return next(play for play in self.plays if play.seat == seat)

    def card_of(self, seat: int) -> Card:
        return self.play_of(seat).card


@dataclass(frozen=True, slots=True)
class Pile:
    """A pile is a silent round that is not yet awarded. `claim` is the first seat pointed at."""

    fingers: tuple[int | None, ...]
    claim: int | None = None
    disputed: bool = False
    objectors: tuple[int, ...] = ()
    signals: tuple[Signal, ...] = ()
    reconsidered: bool = False

    def is_only_claimant(self, seat: int) -> bool:
        """Return whether this seat has claimed the pile for someone, and nobody has answered."""
        pointing = [other for other, finger in enumerate(self.fingers) if finger is not None]
        return pointing == [seat] and not self.disputed

    def can_object(self, seat: int) -> bool:
        return self.claim is not None and not self.is_only_claimant(seat)


@dataclass(frozen=True, slots=True)
class Timers:
    """A turn or pile ends at `deadline`, a computer acts at `think`, gathering ends at `gather`.

    At `warn` the table is told that time is nearly up. `allowed` is the whole length of that time.
    """

    deadline: float | None = None
    remind: float | None = None
    think: float | None = None
    gather: float | None = None
    warn: float | None = None
    allowed: float = 0

    @property
    def times(self) -> tuple[float | None, ...]:
        return self.deadline, self.remind, self.think, self.gather, self.warn

    @property
    def nearly_up(self) -> bool:
        return bool(self.allowed) and self.warn is None

    def with_time_limit(self, seconds: float, now: float) -> "Timers":
        """Give the turn or the pile this long from now. Zero is no limit."""
        if not seconds:
            return replace(self, deadline=None, warn=None, allowed=0)
        deadline = now + seconds
        return replace(
            self, deadline=deadline, warn=warning_time(deadline, seconds), allowed=seconds
        )


@dataclass(frozen=True, slots=True)
class Table:
    """`version` rises with every card, award and deal, which is how a stale click is known.

    Its kind of play sets five values. The `referee` decides each round. The results go into the
    standings if it `counts`. With `public_rules` it has nothing to hide: hands are sorted, an only
    card plays itself, and sets have a par. If it `keeps_seats`, whoever left may sit down again.
    If it `pauses_unattended`, its computers wait for a person.

    `visible` is false until the players can see the table; while `gathering`, its turn clock
    waits for them to pick up their hands. `touched` is when a person last acted.
    `moved_away` are the numbers of those who played in this set and were then moved.
    `sets_owed` and `rounds_owed` are wins in this game by players who no longer sit here, kept
    until they have a seat again. Each win is stored as its player's number.
    Without people, any other table rests once it has played its `unattended_sets`.
    `gestures` are those of the round in play, and go into its record.
    In its `last_round` it rests as soon as that round is awarded.
    """

    sheet: Sheet
    seats: tuple[Seat, ...]
    seed: int
    touched: float
    number: int = 0
    game: int = 0
    referee: Referee = Referee.SHEET
    counts: bool = True
    public_rules: bool = False
    keeps_seats: bool = False
    pauses_unattended: bool = False
    set_limit: int | None = None
    stage: Stage = Stage.LOBBY
    waiting: tuple[Seat, ...] = ()
    visible: bool = True
    gathering: bool = False
    version: int = 0
    set_number: int = 0
    opener: int = 0
    plays: tuple[Play, ...] = ()
    pile: Pile | None = None
    rounds: tuple[Round, ...] = ()
    previous: Round | None = None
    set_winners: tuple[int, ...] = ()
    disputes: int = 0
    timers: Timers = Timers()
    reminded: bool = False
    ending: Ending | None = None
    moved_away: tuple[int, ...] = ()
    sets_owed: tuple[int, ...] = ()
    rounds_owed: tuple[int, ...] = ()
    unattended_sets: int = 1
    gestures: tuple[GestureMade, ...] = ()
    last_round: bool = False

    @property
    def turn(self) -> int | None:
        """Return the seat that is to play a card."""
        if self.stage is not Stage.PLAYING or self.pile:
            return None
        return (self.opener + len(self.plays)) % len(self.seats)

    @property
    def over(self) -> bool:
        return self.stage is Stage.OVER

    @property
    def silent(self) -> bool:
        """In silent play the players decide who won, never the bot."""
        return self.referee is not Referee.SHEET

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(play.card for play in self.plays)

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def plays_itself(self) -> bool:
        """Return whether a person has only one card to play, and need not press it."""
        thinking = self.timers.think is not None
        return thinking and self.turn is not None and self.seats[self.turn].by_person

    @property
    def attended(self) -> bool:
        return any(seat.by_person for seat in self.seats)

    def last_play_of(self, seat: int) -> Play | None:
        plays = self.plays + (self.previous.plays if self.previous else ())
        return next((play for play in plays if play.seat == seat), None)

    def find(self, user: int) -> int | None:
        return next((i for i, seat in enumerate(self.seats) if seat.player.user == user), None)

    def seat_of(self, user: int) -> int:
        if (seat := self.find(user)) is None:
            raise UserError(Reason.NOT_YOUR_TABLE)
        return seat

    def with_seat(self, index: int, **changes: Any) -> "Table":
        seat = replace(self.seats[index], **changes)
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def with_player(self, player: Player, /, **changes: Any) -> "Table":
        """Change a player's seat, or the one that they are waiting for."""

        def changed(seats: tuple[Seat, ...]) -> tuple[Seat, ...]:
            return tuple(replace(s, **changes) if s.player == player else s for s in seats)

        return replace(self, seats=changed(self.seats), waiting=changed(self.waiting))

    def with_ratings(self, changes: Mapping[int, RatingChange]) -> "Table":
        """`changes` is keyed by player number."""
        if not any(seat.player.number in changes for seat in self.seats):
            return self
        seats = (replace(seat, rating=changes.get(seat.player.number)) for seat in self.seats)
        return replace(self, seats=tuple(seats))

    def with_timers(self, **changes: Any) -> "Table":
        return replace(self, timers=replace(self.timers, **changes))

    def rng(self, purpose: str) -> Random:
        """Return randomness that is the same whenever this version is reached again."""
        return Random(f"{self.seed} {self.number} {self.version} {purpose}")

    def with_user(self, user: int, /, **changes: Any) -> "Table":
        """Change the name or user ID of a person's player."""
        for seat in self.seats + self.waiting:
            if seat.player.user == user:
                return self.with_player(seat.player, player=replace(seat.player, **changes))
        return self

    def without(self, user: int) -> "Table":
        """Wipe a person's name, ID and rating. Their cards stay, as nobody's."""
        seat = self.find(user)
        wiped = self if seat is None else self.with_seat(seat, rating=None)
        return wiped.with_user(user, user=None, name="")
