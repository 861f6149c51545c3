"""How well and how fast the computers play: `python -m benchmarks.computers`."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, product
from math import sqrt
from random import Random
from statistics import fmean, median, quantiles, stdev

import click

from benchmarks.computers_ismcts import Ismcts
from benchmarks.computers_sets import Strategy, at_random, deal_share, easy, greedy, hard, normal
from engine.cards import Card
from engine.computer.search import best_so_far
from engine.rules import MAX_SEATS, MIN_SEATS, Rules
from engine.sheets import CLASSIC
from engine.table.views import SeatView

RULE_SETS = tuple(dict.fromkeys(sheet.rules for sheet in CLASSIC))
CHANCE = 0.25
MOVE_SECONDS = 0.05

# Comparisons come back to the deals that are already played.
played = cache(deal_share)


@dataclass(frozen=True)
class Estimate:
    """A mean over deals, with its 95% confidence interval."""

    mean: float
    margin: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Estimate":
        return cls(fmean(values), 1.96 * stdev(values) / sqrt(len(values)))

    def __str__(self) -> str:
        return f"{100 * self.mean:5.1f} ± {100 * self.margin:.1f}"

    def against(self, target: float) -> str:
        doubt = ", but the interval spans it" if abs(self.mean - target) < self.margin else ""
        return f"target {100 * target:.0f}: {mark(self.mean > target)}{doubt}"


def mark(met: bool) -> str:
    return "met" if met else "missed"


def shares(one: Strategy, others: Strategy, rules: Rules | None, deals: int) -> list[float]:
    """A share of sets for each deal. With no `rules`, its mean over the four rule sets."""
    rule_sets = (rules,) if rules else RULE_SETS
    return [fmean(played(one, others, r, seed) for r in rule_sets) for seed in range(deals)]


def lead(ahead: Sequence[float], behind: Sequence[float]) -> Estimate:
    return Estimate.of([one - other for one, other in zip(ahead, behind, strict=True)])


def row(rules: Rules | None, text: str) -> None:
    name = f"Ace {rules.ace}, thumbs {rules.thumbs or 'none'}" if rules else "all four"
    click.echo(f"  {name:<25}{text}")


def lower_levels(deals: int) -> None:
    click.echo(f"normal against three random players, {deals} deals")
    for rules in RULE_SETS:
        won = Estimate.of(shares(normal, at_random, rules, deals))
        target = f"; {won.against(0.38)}" if rules == CLASSIC[0].rules else ""
        row(rules, f"{won}  above chance: {mark(won.mean - won.margin > CHANCE)}{target}")
    click.echo(f"easy against three normals, {deals // 4} deals")
    for rules in RULE_SETS:
        won = Estimate.of(shares(easy, normal, rules, deals // 4))
        row(rules, f"{won}  below chance: {mark(won.mean + won.margin < CHANCE)}")


def hard_against_normal(deals: int) -> None:
    click.echo(f"hard against three normals, {deals} deals")
    for rules in (*RULE_SETS, None):
        won = Estimate.of(shares(hard, normal, rules, deals))
        row(rules, f"{won}  {won.against(0.30)}")


def hard_against_strangers(deals: int) -> None:
    """How much of hard's lead over normal is left when the others do not play as it expects."""
    for others in greedy, at_random:
        click.echo(f"against three players {others.__name__.replace('_', ' ')}, {deals} deals")
        for rules in (*RULE_SETS, None):
            ours, theirs = (shares(one, others, rules, deals) for one in (hard, normal))
            figures = f"hard {Estimate.of(ours)}  normal {Estimate.of(theirs)}"
            row(rules, f"{figures}  lead {lead(ours, theirs)}")


def hard_and_ismcts(deals: int, *, by_habit: bool) -> None:
    rival = Ismcts(MOVE_SECONDS, by_habit=by_habit)
    play_outs = "normal's" if by_habit else "random"
    click.echo(f"ISMCTS with {play_outs} play-outs against three normals, {deals} deals")
    for rules in (*RULE_SETS, None):
        ours, theirs = (shares(one, normal, rules, deals) for one in (hard, rival))
        ahead = lead(ours, theirs)
        row(rules, f"{Estimate.of(theirs)}  hard's lead {ahead}  {ahead.against(0)}")
    click.echo(f"  median simulations a move: {median(rival.simulations):.0f}")


@dataclass(eq=False)
class Stopwatch:
    """The hard computer, timed by the wall clock on the moves that it searches."""

    moves: list[float] = field(default_factory=list)
    slices: list[float] = field(default_factory=list)

    def __call__(self, view: SeatView, chance: Random) -> Card:
        start = time.perf_counter()
        yields = [(time.perf_counter(), card) for card in best_so_far(view, chance)]
        if len(yields) > 1:
            times = [start, *(at for at, _ in yields)]
            self.moves.append(times[-1] - start)
            self.slices += [after - before for before, after in pairwise(times)]
        return yields[-1][1]


def speed(deals: int) -> None:
    click.echo(f"hard's time in ms, median and p99, {deals} deals a rule set")
    for count in range(MIN_SEATS, MAX_SEATS + 1):
        watch = Stopwatch()
        for rules, seed in product(RULE_SETS, range(deals)):
            deal_share(watch, normal, rules, seed, count)
        move, pause = (quantiles(t, n=100, method="inclusive") for t in (watch.moves, watch.slices))
        click.echo(
            f"  {count} seats, {len(watch.moves)} moves: {1000 * move[49]:.0f}, "
            f"{1000 * move[98]:.0f}  between yields: {1000 * pause[49]:.2f}, "
            f"{1000 * pause[98]:.2f}  target 50: {mark(move[98] <= MOVE_SECONDS)}"
        )


@click.command()
@click.option("--scale", type=click.FloatRange(min=0.1), default=1.0, help="Multiplies the deals.")
def main(scale: float) -> None:
    """Measure the computers. A full run takes up to an hour on one core."""
    click.echo("Percent of four-player sets won, with 95% intervals. A deal is four sets.")
    speed(round(15 * scale))
    lower_levels(round(1000 * scale))
    hard_against_normal(round(1000 * scale))
    hard_and_ismcts(round(150 * scale), by_habit=True)
    hard_and_ismcts(round(50 * scale), by_habit=False)
    hard_against_strangers(round(80 * scale))


if __name__ == "__main__":
    main()
