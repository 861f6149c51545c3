"""Deal a set, take each card, award each round, and end the set."""

from collections.abc import Sequence
from dataclasses import replace

from engine.cards import DECK, Card
from engine.events import (
    Automatic,
    CardPlayed,
    Dealt,
    Ending,
    Part,
    RoundEnded,
    SetVoided,
    Sign,
    Signal,
)
from engine.rules import hand_size, winning_card
from engine.step import Step
from engine.table.clocks import (
    start_clock,
)
from engine.table.scoring import set_result
from engine.table.seat_changes import (
    can_admit,
    seat_waiting,
)
from engine.table.state import Pile, Play, Round, Seat, Stage, Table, Timers


def deal(table: Table, step: Step) -> Table:
    """Seat whoever is ready, shuffle, and deal."""
    table = seat_waiting(table)
    deck = table.rng("deal").sample(DECK, len(DECK))
    count = len(table.seats)
    dealt = deck[: hand_size(count) * count]
    return deal_hands(table, step, [tuple(dealt[seat::count]) for seat in range(count)])


def deal_hands(table: Table, step: Step, hands: Sequence[tuple[Card, ...]]) -> Table:
    """Begin the next set with these hands. The first seat opens the first set."""
    players = tuple(player.number for player in table.players)
    step.emit(Dealt(table.number, players, counts=table.counts))
    table = replace(
        table,
        seats=tuple(replace(s, hand=hand) for s, hand in zip(table.seats, hands, strict=True)),
        stage=Stage.PLAYING,
        set_number=table.set_number + 1,
        opener=table.set_number % len(hands),
        rounds=(),
        moved_away=(),
    )
    return _next_version(table, step)


def deal_in_newcomers(table: Table, step: Step) -> Table:
    """Deal in a newcomer who is ready, unless that would cut short a set that people are in."""
    if not can_admit(table):
        return table
    if table.stage is Stage.PLAYING and all(s.gone or s.player.computer for s in table.seats):
        # A set without a round leaves no result, and the one before it must not pass for that.
        previous = table.previous if table.rounds else None
        table = _cut_short(replace(table, previous=previous), step)
        table = replace(table, stage=Stage.RESTING)
    return next_set(table, step) if table.stage is Stage.RESTING else table


def _next_version(table: Table, step: Step) -> Table:
    return start_clock(replace(table, version=table.version + 1, reminded=False), step)


def put_card(
    table: Table,
    step: Step,
    index: int,
    card: Card,
    *,
    by_person: bool = False,
    automatic: Automatic | None = None,
) -> Table:
    """Put a card on the table. The caller has checked that it may be played."""
    seat = table.seats[index]
    step.emit(CardPlayed(table.number, seat.player.number, card, automatic))
    table = table.with_seat(index, hand=tuple(held for held in seat.hand if held != card))
    table = replace(table, plays=(*table.plays, Play(index, card, by_person, automatic)))
    if len(table.plays) < len(table.seats):
        return _next_version(table, step)
    if not table.silent:
        return award(table, step, believed_winner(table, seat))
    timers = Timers(think=step.now + 2 * step.timing.pace, gather=table.timers.gather)
    timers = timers.with_time_limit(step.timing.dispute, step.now)
    return _next_version(replace(table, pile=Pile((None,) * len(table.seats)), timers=timers), step)


def believed_winner(table: Table, seat: Seat) -> int:
    """Return the seat that won the cards on the table, by the sheet that `seat` learned."""
    card = winning_card(table.cards, seat.sheet.rules)
    return next(play.seat for play in table.plays if play.card == card)


def award(table: Table, step: Step, winner: int | None) -> Table:
    """Give the round to `winner`, who opens next. With None, the same seat opens again."""
    fingers = table.pile.fingers if table.pile else ()
    taken = winner is not None and _took_pile(table, table.seats[winner])
    finished = Round(len(table.rounds) + 1, table.plays, winner, fingers, taken_in_person=taken)
    record = _record(table, finished)
    step.emit(record)
    if winner is not None:
        seat = table.seats[winner]
        stood_in = seat.rounds_stood_in + (not seat.player.computer and not finished.earned)
        table = table.with_seat(winner, rounds=seat.rounds + 1, rounds_stood_in=stood_in)
    table = replace(
        table,
        plays=(),
        pile=None,
        gestures=(),
        rounds=(*table.rounds, finished),
        previous=finished,
        opener=table.opener if winner is None else winner,
        disputes=table.disputes + record.disputed,
    )
    if table.last_round:
        seats = tuple(replace(seat, hand=()) for seat in table.seats)
        return _next_version(replace(table, seats=seats, stage=Stage.RESTING, set_winners=()), step)
    if table.seats[0].hand:
        return _next_version(table, step)
    return next_set(_end_set(table, step), step)


def _took_pile(table: Table, seat: Seat) -> bool:
    signals = table.pile.signals if table.pile else ()
    return Signal(seat.player.number, Sign.TAKE, seat.player.number, by_person=True) in signals


def _record(table: Table, finished: Round) -> RoundEnded:
    def number(seat: int | None) -> int | None:
        return None if seat is None else table.seats[seat].player.number

    def part(play: Play) -> Part:
        seat = table.seats[play.seat]
        believes = table.seats[believed_winner(table, seat)].player.number
        finger = number(finished.fingers[play.seat]) if finished.fingers else None
        return Part(
            seat.player.number, play.card, play.by_person, seat.sheet.rules, believes, finger
        )

    earned = finished.earned and table.counts
    return RoundEnded(
        table=table.number,
        game=table.game,
        set_number=table.set_number,
        number=finished.number,
        parts=tuple(part(play) for play in finished.plays),
        signals=table.pile.signals if table.pile else (),
        disputed=bool(table.pile and table.pile.disputed),
        winner=number(finished.winner),
        credited=number(finished.winner) if earned else None,
        gestures=table.gestures,
    )


def _end_set(table: Table, step: Step, stopped_by: int | None = None) -> Table:
    result = set_result(table, stopped_by)
    step.emit(result)
    numbers = [player.number for player in table.players]
    seats = tuple(seat for seat, player in enumerate(numbers) if player in result.winners)
    for index in seats:
        seat = table.seats[index]
        earned = seat.player.computer or seat.player.number in result.earned_by
        stood_in = seat.sets_stood_in + (not earned)
        table = table.with_seat(index, sets=seat.sets + 1, sets_stood_in=stood_in)
    for index, outcome in enumerate(result.outcomes):
        table = table.with_seat(index, outcome=outcome, rating=None)
    if len(seats) < len(result.winners):
        # The result is shown by seat, so it would leave out a winner who was moved away.
        owed = tuple(player for player in result.earned_by if player not in numbers)
        table = replace(table, previous=None, sets_owed=table.sets_owed + owed)
    return replace(table, stage=Stage.RESTING, set_winners=seats)


def next_set(table: Table, step: Step) -> Table:
    """Deal again if there is a set to play and someone to play it for. Otherwise it rests."""
    more = not table.last_round and (table.set_limit is None or table.set_number < table.set_limit)
    unattended = table.pauses_unattended or table.set_number < table.unattended_sets
    if more and (table.attended or can_admit(table) or unattended):
        return deal(table, step)
    return _next_version(table, step)


def _cut_short(table: Table, step: Step, by: int | None = None) -> Table:
    """The unfinished round is void, and finished rounds count."""
    if table.stage is Stage.PLAYING and table.rounds:
        table = _end_set(table, step, by)
    return replace(table, plays=(), pile=None, gestures=())


def end_game(table: Table, step: Step, ending: Ending, by: int | None = None) -> Table:
    """End play now, as the bell does. `by` is the user who caused the ending, if any."""
    if table.over:
        return table
    table = _cut_short(table, step, by)
    return replace(
        table,
        seats=tuple(replace(seat, hand=(), gestured=None) for seat in table.seats),
        stage=Stage.OVER,
        ending=ending,
        gathering=False,
        timers=Timers(),
        version=table.version + 1,
    )


def void_set(table: Table, step: Step) -> Table:
    """The set in play counts for nothing: not at the table, in the totals or in a rating."""
    if table.stage is not Stage.PLAYING:
        return table
    credited = []
    for finished in table.rounds:
        assert finished.winner is not None, "only a silent table leaves a round unscored"
        seat = table.seats[finished.winner]
        stood_in = not (seat.player.computer or finished.earned)
        table = table.with_seat(
            finished.winner, rounds=seat.rounds - 1, rounds_stood_in=seat.rounds_stood_in - stood_in
        )
        if finished.earned:
            credited.append(seat.player.number)
    step.emit(SetVoided(table.number, tuple(credited)))
    # A table with no `previous` round has no result to show.
    previous = table.previous if table.set_number > 1 else None
    return replace(table, rounds=(), plays=(), previous=previous)
