"""Views hold what everyone, or one seat, may know. Screens and computers get nothing else."""

from dataclasses import dataclass

from engine.cards import Card
from engine.events import Ending, Gesture, Outcome, RatingChange
from engine.players import Player
from engine.rules import Rules, hand_size, playable
from engine.table.state import Pile, Play, Presence, Referee, Round, Seat, Stage, Table


@dataclass(frozen=True, slots=True)
class PublicSeat:
    """`won` counts this set's rounds, while `sets` and `rounds` count the whole game's.

    `earned` is the part of those two that counts in the standings. `gestures` are its last
    two, in order.
    """

    player: Player
    presence: Presence
    ready: bool
    won: int
    sets: int
    rounds: int
    earned: tuple[int, int]
    gestures: tuple[Gesture | Card, ...]
    calling: bool
    came_from: int
    outcome: Outcome | None
    rating: RatingChange | None

    @property
    def stood_in(self) -> bool:
        return not self.player.computer and self.presence is not Presence.HERE


@dataclass(frozen=True, slots=True)
class TableView:
    referee: Referee
    public_rules: bool
    stage: Stage
    number: int
    game: int
    seats: tuple[PublicSeat, ...]
    waiting: tuple[PublicSeat, ...]
    attended: bool
    gathering: bool
    version: int
    set_number: int
    set_limit: int | None
    set_winners: tuple[int, ...]
    rounds: tuple[Round, ...]
    previous: Round | None
    plays: tuple[Play, ...]
    pile: Pile | None
    turn: int | None
    plays_itself: bool
    time_allowed: float
    nearly_up: bool
    disputes: int
    ending: Ending | None
    last_round: bool

    @property
    def calling(self) -> bool:
        return any(seat.calling for seat in self.seats + self.waiting)

    @property
    def silent(self) -> bool:
        return self.referee is not Referee.SHEET

    @property
    def rounds_in_set(self) -> int:
        return hand_size(len(self.seats))


@dataclass(frozen=True, slots=True)
class SeatView:
    """`playable` is empty unless it is this seat's turn. `rules` are those this player learned."""

    table: TableView
    seat: int
    hand: tuple[Card, ...]
    playable: tuple[Card, ...]
    rules: Rules
    last_game: tuple[int, int] | None = None
    last_play: Play | None = None


def table_view(table: Table) -> TableView:
    winners = [finished.winner for finished in table.rounds if not finished.taken_along]
    return TableView(
        referee=table.referee,
        public_rules=table.public_rules,
        stage=table.stage,
        number=table.number,
        game=table.game,
        seats=tuple(
            _public_seat(table, seat, winners.count(i)) for i, seat in enumerate(table.seats)
        ),
        waiting=tuple(_public_seat(table, seat, 0) for seat in table.waiting),
        attended=table.attended,
        gathering=table.gathering,
        version=table.version,
        set_number=table.set_number,
        set_limit=table.set_limit,
        set_winners=table.set_winners,
        last_round=table.last_round,
        rounds=table.rounds,
        previous=table.previous,
        plays=table.plays,
        pile=table.pile,
        turn=table.turn,
        plays_itself=table.plays_itself,
        time_allowed=table.timers.allowed,
        nearly_up=table.timers.nearly_up,
        disputes=table.disputes,
        ending=table.ending,
    )


def seat_view(table: Table, seat: int, public: TableView | None = None) -> SeatView:
    """`public` is the table's view, if the caller has it already."""
    own = table.seats[seat]
    legal = playable(own.hand, table.cards) if table.turn == seat else ()
    public = public or table_view(table)
    return SeatView(
        public, seat, own.hand, legal, own.sheet.rules, own.last_game, table.last_play_of(seat)
    )


def _public_seat(table: Table, seat: Seat, won: int) -> PublicSeat:
    # A gesture fades once play has gone round the table.
    made = (seat.gestured.before, seat.gestured) if seat.gestured else ()
    gestures = tuple(g.shown for g in made if g and table.version - g.version <= len(table.seats))
    return PublicSeat(
        seat.player,
        seat.presence,
        seat.ready,
        won,
        seat.sets,
        seat.rounds,
        seat.earned,
        gestures,
        seat.calling,
        seat.came_from,
        seat.outcome,
        seat.rating,
    )
