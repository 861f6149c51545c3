"""A silent table decides who gets a pile by pointing. No sheet is consulted."""

from collections import Counter
from dataclasses import replace

from engine.errors import Reason, require
from engine.events import Sign, Signal
from engine.step import Step
from engine.table.sets import award, believed_winner
from engine.table.state import Pile, Referee, Seat, Table

# This is far above any real dispute, and keeps the log from growing without end.
MAX_SIGNALS = 30
# How often a computer yields to the claim before it, at first sight and again in a dispute.
GIVE_WAY_CHANCE = 0.2


def point(table: Table, pile: Pile, step: Step, seat: int, target: int) -> Table:
    """Take the pile, which is pointing at oneself, or push it to another seat."""
    by = table.seats[seat]
    last = next((s for s in reversed(pile.signals) if s.player == by.player.number), None)
    # Someone who comes back may make their stand-in's sign their own.
    if pile.fingers[seat] == target and last and last.by_person == by.by_person:
        return table
    # Until someone else has made a sign, the first to point may correct a mistake.
    claims = pile.claim is None or pile.is_only_claimant(seat)
    pile = _signal(table, pile, seat, Sign.TAKE if target == seat else Sign.POINT, target)
    if target == pile.claim:
        pile = replace(pile, objectors=tuple(s for s in pile.objectors if s != seat))
    elif claims:
        pile = replace(pile, claim=target)
        if table.referee is Referee.CLAIM:
            table = replace(
                table, timers=table.timers.with_time_limit(step.timing.objection, step.now)
            )
    return _after_signal(table, pile, step, contested=target != pile.claim)


def object_to(table: Table, pile: Pile, step: Step, seat: int) -> Table:
    require(pile.can_object(seat), Reason.NOTHING_TO_OBJECT_TO)
    if seat in pile.objectors:
        return table
    # One cannot both object to the claim and point at it.
    finger = None if pile.fingers[seat] == pile.claim else pile.fingers[seat]
    pile = _signal(table, pile, seat, Sign.OBJECT, finger)
    pile = replace(pile, objectors=(*pile.objectors, seat))
    return _after_signal(table, pile, step, contested=True)


def _signal(table: Table, pile: Pile, seat: int, sign: Sign, finger: int | None) -> Pile:
    by = table.seats[seat]
    require(_may_signal(pile, by), Reason.TOO_MANY_SIGNALS)
    target = None if finger is None or sign is Sign.OBJECT else table.seats[finger].player.number
    return replace(
        pile,
        fingers=(*pile.fingers[:seat], finger, *pile.fingers[seat + 1 :]),
        signals=(*pile.signals, Signal(by.player.number, sign, target, by.by_person)),
    )


def _may_signal(pile: Pile, seat: Seat) -> bool:
    made = sum(signal.player == seat.player.number for signal in pile.signals)
    return not seat.by_person or made < MAX_SIGNALS


def _after_signal(table: Table, pile: Pile, step: Step, *, contested: bool) -> Table:
    if contested and not pile.disputed:
        pile = replace(pile, disputed=True)
        if table.referee is not Referee.VOTE:
            table = replace(
                table, timers=table.timers.with_time_limit(step.timing.dispute, step.now)
            )
    table = replace(table, pile=pile)
    if is_decided(table, pile):
        return settle(table, pile, step)
    return _let_computers_react(table, step)


def is_decided(table: Table, pile: Pile) -> bool:
    """Return whether there is nothing left to wait for."""
    fingers = _deciding_fingers(table, pile)
    waits = table.timers.deadline is not None or _awaits_agreement(table, pile)
    return None not in fingers and (len(set(fingers)) == 1 or not waits)


def after_departure(table: Table, pile: Pile, step: Step) -> Table:
    """A person has left. Only a timer then awards the pile, so that none is given in a pause."""
    if is_decided(table, pile):
        return table.with_timers(think=step.now)
    return _let_computers_react(table, step)


def _let_computers_react(table: Table, step: Step) -> Table:
    return table.with_timers(think=table.timers.think or step.now + 2 * step.timing.pace)


def _awaits_agreement(table: Table, pile: Pile) -> bool:
    """Without a timer people get all the time that they need, for as long as they can use it."""
    people = [seat for seat in table.seats if seat.by_person]
    return (
        table.referee is Referee.AGREE
        and len(people) >= 2
        and all(_may_signal(pile, s) for s in people)
    )


def settle(table: Table, pile: Pile, step: Step) -> Table:
    """An unopposed claim stands. Otherwise most fingers win, and a tie scores for nobody.

    Where all must agree, anything less scores for nobody.
    """
    if table.referee is Referee.AGREE:
        first, *others = set(_deciding_fingers(table, pile))
        return award(table, step, None if others else first)
    if table.referee is Referee.CLAIM and not pile.disputed:
        return award(table, step, pile.claim)
    votes = Counter(finger for finger in _deciding_fingers(table, pile) if finger is not None)
    leaders = [seat for seat in votes if votes[seat] == max(votes.values())]
    return award(table, step, leaders[0] if len(leaders) == 1 else None)


def _deciding_fingers(table: Table, pile: Pile) -> list[int | None]:
    """Computers never outvote people: their fingers count only beside one person or none."""
    people = [f for f, seat in zip(pile.fingers, table.seats, strict=True) if seat.by_person]
    return people if len(people) >= 2 else list(pile.fingers)


def computer_signal(table: Table, pile: Pile, step: Step) -> Table:
    """Let the computers and stand-ins take, object or point, each by its own home sheet."""
    table = table.with_timers(think=None)
    beliefs = {i: believed_winner(table, s) for i, s in enumerate(table.seats) if not s.by_person}
    undecided = [seat for seat in beliefs if pile.fingers[seat] is None]
    if pile.claim is None:
        takers = [seat for seat in undecided if beliefs[seat] == seat]
        # Pointing first would tell the people who won, so among people a computer only takes.
        first = takers or ([] if table.attended and table.referee is Referee.CLAIM else undecided)
        return point(table, pile, step, first[0], beliefs[first[0]]) if first else table

    rng = table.rng(f"pile {len(pile.signals)}")
    if undecided:
        targets = {
            s: pile.claim if rng.random() < GIVE_WAY_CHANCE else beliefs[s] for s in undecided
        }
    elif pile.disputed and not pile.reconsidered:
        table = replace(table, pile=replace(pile, reconsidered=True))
        leader = Counter(f for f in pile.fingers if f is not None).most_common(1)
        targets = {s: leader[0][0] for s in beliefs if rng.random() < GIVE_WAY_CHANCE}
    else:
        return table
    for seat, target in targets.items():
        objects = table.referee is Referee.CLAIM and seat in undecided and target != pile.claim
        if table.pile and objects:
            table = object_to(table, table.pile, step, seat)
        if table.pile:
            table = point(table, table.pile, step, seat, target)
    return table
