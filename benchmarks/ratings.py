"""Whether ratings find skill, at every size of table: `python -m benchmarks.ratings`."""

from math import sqrt
from statistics import correlation, fmean, pvariance, stdev

import click

from benchmarks.computers_sets import easy, normal
from benchmarks.ratings_club import Club, careless, play
from engine.computer.par import CARELESS_SHARE
from engine.players import Level
from engine.rating import SET_WEIGHT
from engine.sheets import CLASSIC

PLAYERS = 40
GOALS = {12: 0.6, 30: 0.78}
average = careless(CARELESS_SHARE)


def estimate(values, digits=0):
    """The mean, with its 95% interval."""
    margin = 1.96 * stdev(values) / sqrt(len(values))
    return f"{fmean(values):.{digits}f} ± {margin:.{digits}f}"


def ranks(values):
    """Tied values share the mean of their places."""
    return [sum(v < own for v in values) + values.count(own) / 2 for own in values]


def finding_skill(trials):
    click.echo(f"Rank correlation with true skill, {PLAYERS} players at tables of four")
    users = range(PLAYERS, 0, -1)
    people = {user: careless((user - 1) / (PLAYERS - 1)) for user in users}
    found = {sets: {"rating": [], "mean above par": [], "totals": []} for sets in GOALS}
    for seed in range(trials):
        club = Club(people, seed)
        for sets in range(1, max(GOALS) + 1):
            club.play_all()
            scores = (
                [club.rating(user) for user in users],
                [club.above_par[user] for user in users],
                [(club.sets[user], club.rounds[user]) for user in users],
            )
            for values, score in zip(found.get(sets, {}).values(), scores, strict=False):
                values.append(correlation(ranks(score), range(PLAYERS)))
    for sets, ways in found.items():
        verdict = "met" if fmean(ways["rating"]) >= GOALS[sets] else "missed"
        figures = ", ".join(f"{way} {estimate(values, 3)}" for way, values in ways.items())
        click.echo(f"  after {sets} sets: {figures}; goal {GOALS[sets]}: {verdict}")


def ratings_after(sets, strategy, opponents, trials, *, sheet=1, stops=None):
    """User 1's, in each trial."""
    found = []
    for seed in range(trials):
        club = Club({1: strategy}, seed, CLASSIC[sheet - 1].rules)
        for _ in range(sets):
            club.play(1, *opponents, stops=stops)
        found.append(club.rating(1))
    return found


def tables(trials):
    click.echo("Ratings against normal computers, after sets that weigh alike")
    for sheet in (1, 6):
        for seats, sets in ((seats, round(60 / weight)) for seats, weight in SET_WEIGHT.items()):
            against = [Level.NORMAL] * (seats - 1)
            good, bad = (
                estimate(ratings_after(sets, strategy, against, trials // 4, sheet=sheet))
                for strategy in (normal, easy)
            )
            click.echo(f"  sheet {sheet}, {seats} seats, {sets} sets: normal {good}, easy {bad}")


def stopping(trials):
    click.echo("A careless player after 30 sets against normal computers")

    def behind(table):
        return len(table.rounds) >= 3 and not table.seats[0].rounds

    def ahead(table):
        return table.seats[0].rounds >= 2

    for name, stops in {"plays on": None, "stops if behind": behind, "if ahead": ahead}.items():
        found = ratings_after(30, easy, [Level.NORMAL] * 3, trials, stops=stops)
        click.echo(f"  {name}: {estimate(found)}")


def constants(trials):
    click.echo("What engine/rating.py takes as given, against average players")
    for sheet in (1, 6):
        rules = CLASSIC[sheet - 1].rules
        for seats, in_use in SET_WEIGHT.items():

            def outcomes(strategy, deals, seats=seats, rules=rules):
                table = [strategy, *[average] * (seats - 1)]
                return [play(table, rules, seed).outcomes[0] for seed in range(deals)]

            good, bad, usual = (outcomes(each, 30 * trials) for each in (normal, easy, average))
            gap = [one.rounds - other.rounds for one, other in zip(good, bad, strict=True)]
            luck = pvariance([each.above_par for each in usual])
            explained = 1 - luck / pvariance([each.rounds for each in usual])
            click.echo(
                f"  sheet {sheet}, {seats} seats: normal leads easy by {estimate(gap, 2)} rounds "
                f"(a set counts as {in_use}), par explains {explained:.0%}"
            )


PARTS = {part.__name__: part for part in (finding_skill, tables, stopping, constants)}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--trials", type=click.IntRange(10), default=100, show_default=True)
def main(names, trials):
    """Measure the parts with these NAMES, or all of them. Figures have 95% intervals."""
    for name in names or PARTS:
        PARTS[name](trials)


if __name__ == "__main__":
    main()
