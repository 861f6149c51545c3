"""Begin a try, play its sets, and end it or its day."""

from dataclasses import replace

from engine.cards import Card
from engine.daily.deals import SEATS, SETS
from engine.daily.events import TryEnded
from engine.daily.state import DailyMatch, DailyTry, Day
from engine.errors import Reason, require
from engine.events import Ending
from engine.players import Level, Person, Player, new_computer, new_person
from engine.step import Step, Timing
from engine.table import moves, sets, timeouts
from engine.table.state import Seat, Table

# Turns are not timed, and computers answer at once.
UNTIMED = Timing(turn=0, pace=0, objection=0, dispute=0)


def new_table(match: DailyMatch, step: Step, person: Player, index: int, version: int) -> Table:
    """Deal the set with this index. The computers play until it is the person's turn."""
    players, step = [person], replace(step, timing=UNTIMED)
    while len(players) < SEATS:
        players.append(new_computer(Level.NORMAL, players))
    table = Table(
        sheet=match.sheet,
        seats=tuple(Seat(player, match.sheet, ready=True) for player in players),
        # Nothing at this table is left to chance.
        seed=0,
        touched=step.now,
        counts=False,
        public_rules=True,
        # It rests after this one set.
        set_limit=index + 1,
        set_number=index,
        version=version,
    )
    return timeouts.advance(sets.deal_hands(table, step, match.deals[index].hands), step)


def begin(step: Step, *, day: Day, day_id: int, person: Person) -> DailyTry:
    """The clock of a new match reads the time of day."""
    require(step.now < day.ends and not day.over, Reason.DAY_OVER)
    return DailyTry(
        tables=(new_table(day, step, new_person(person, ()), 0, 0),),
        date=day.date,
        ends=day.ends,
        sheet=day.sheet,
        deals=day.deals,
        day=day_id,
        began=step.now,
    )


def deal_next(daily: DailyTry, step: Step, *, number: int) -> DailyTry:
    """Deal the set with this number, unless an earlier press has done so."""
    table = daily.only_table
    if daily.over or not daily.between_sets or number != table.set_number + 1:
        return daily
    table = new_table(daily, step, daily.person, table.set_number, table.version)
    return replace(daily, tables=(table,), earlier=daily.sets)


def play_at(table: Table, step: Step, card: Card, version: int) -> Table:
    """Play the person's card, and the computers' cards up to the person's next turn."""
    user, step = table.seats[0].player.user or 0, replace(step, timing=UNTIMED)
    table = moves.play_card(table, step, user=user, card=card, version=version)
    return timeouts.advance(table, step)


def play_card(daily: DailyTry, step: Step, *, card: Card, version: int) -> DailyTry:
    require(not daily.over, Reason.STALE)
    daily = daily.with_table(play_at(daily.only_table, step, card, version))
    finished = daily.between_sets and daily.only_table.set_number == SETS
    return end_try(daily, step, Ending.PLAYED_OUT) if finished else daily


def end_try(daily: DailyTry, step: Step, ending: Ending) -> DailyTry:
    if daily.over:
        return daily
    step.emit(TryEnded())
    return replace(daily, ending=ending)


def end_day(day: Day, step: Step) -> Day:
    return day if day.over else replace(day, ending=Ending.PLAYED_OUT, key=0)
