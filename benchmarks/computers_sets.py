"""Sets played through the real engine, with a strategy in each seat."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from engine.cards import Card
from engine.computer import habits, search
from engine.events import Event
from engine.players import Level, Player
from engine.rules import Rules, winning_card
from engine.sheets import Sheet
from engine.step import Step, Timing
from engine.table import moves, sets
from engine.table.state import Seat, Table
from engine.table.views import SeatView, seat_view

Strategy = Callable[[SeatView, Random], Card]

STEP = Step(0, Timing(turn=0, pace=0, objection=0, dispute=0))


def easy(view: SeatView, chance: Random) -> Card:
    return habits.choose(view, Level.EASY, chance)


def normal(view: SeatView, chance: Random) -> Card:
    return habits.choose(view, Level.NORMAL, chance)


def hard(view: SeatView, chance: Random) -> Card:
    *_, card = search.best_so_far(view, chance)
    return card


def at_random(view: SeatView, chance: Random) -> Card:
    return chance.choice(view.playable)


def greedy(view: SeatView, chance: Random) -> Card:
    """Habits that `hard` does not expect: open with the best card, and win as cheaply as can be."""
    rules, played = view.rules, [play.card for play in view.table.plays]
    rising = sorted(view.playable, key=lambda c: (c.suit is rules.thumbs, rules.strength(c)))
    if not played:
        return rising[-1]
    return next((c for c in rising if winning_card([*played, c], rules) == c), rising[0])


def dealt(rules: Rules, count: int, seed: int) -> Table:
    """A table of one set. Its seats are people to the engine, so it plays for none of them."""
    sheet = Sheet("Kwikslag", rules)
    seats = tuple(Seat(Player(n, user=n), sheet, ready=True) for n in range(1, count + 1))
    table = Table(sheet, seats, seed, touched=0, public_rules=True, set_limit=1)
    return sets.deal(table, replace(STEP, events=[]))


def play_card(table: Table, strategy: Strategy) -> tuple[Table, list[Event]]:
    card = strategy(seat_view(table, table.turn), table.rng("card"))
    step = replace(STEP, events=[])
    table = moves.play_card(table, step, user=table.turn + 1, card=card, version=table.version)
    return table, step.events


def play_set(table: Table, strategies: Sequence[Strategy]) -> tuple[int, ...]:
    """The seats that win the set."""
    while (seat := table.turn) is not None:
        table, _ = play_card(table, strategies[seat])
    return table.set_winners


def deal_share(one: Strategy, others: Strategy, rules: Rules, seed: int, count: int = 4) -> float:
    """The share of sets that `one` wins when it plays the same deal from every seat."""
    table, total = dealt(rules, count, seed), 0.0
    for seat in range(count):
        winners = play_set(table, [one if s == seat else others for s in range(count)])
        total += (seat in winners) / len(winners)
    return total / count
