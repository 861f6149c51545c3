"""A server's worth of simulated players, rated as the bot would rate them."""

from collections import Counter, defaultdict
from dataclasses import replace
from random import Random

from benchmarks.computers_sets import STEP, dealt, easy, hard, normal, play_card
from engine import rating
from engine.events import Ending, SetEnded
from engine.players import Level
from engine.sheets import CLASSIC
from engine.table import sets

COMPUTERS = {Level.EASY: easy, Level.NORMAL: normal, Level.HARD: hard}


def careless(share):
    """`normal`'s habits, but with this share of cards picked at random."""
    return lambda view, chance: (easy if chance.random() < share else normal)(view, chance)


def play(strategies, rules, seed, *, stops=None):
    """One set's end. The first seat stops the game at a turn of which `stops` says so."""
    table = dealt(rules, len(strategies), seed)
    table = replace(table, opener=seed % len(strategies))
    while (seat := table.turn) is not None:
        if stops and seat == 0 and stops(table):
            step = replace(STEP, events=[])
            table, events = sets.end_game(table, step, Ending.STOPPED, by=1), step.events
        else:
            table, events = play_card(table, strategies[seat])
    return next(event for event in events if isinstance(event, SetEnded))


class Club:
    """`people` maps users to their strategies."""

    def __init__(self, people, seed, rules=CLASSIC[0].rules):
        self.people, self.rules, self.chance = people, rules, Random(seed)
        self.records = defaultdict(rating.Record)
        self.sets, self.rounds, self.above_par = Counter(), Counter(), Counter()

    def play(self, *seated, stops=None):
        """Each is a user, or a computer's level."""
        strategies = [(COMPUTERS | self.people)[who] for who in seated]
        ended = play(strategies, self.rules, self.chance.getrandbits(63), stops=stops)
        rated = dict(rating.rated_sets(ended))
        for who, outcome in zip(seated, ended.outcomes, strict=True):
            if outcome in rated:
                self.records[who] = self.records[who].with_set(outcome, rated[outcome])
            self.sets[who] += outcome.player in ended.winners
            self.rounds[who] += outcome.rounds
            self.above_par[who] += outcome.above_par

    def play_all(self, seats=4):
        """One set each, at tables drawn by lot."""
        drawn = self.chance.sample(sorted(self.people), len(self.people))
        for start in range(0, len(drawn), seats):
            self.play(*drawn[start : start + seats])

    def rating(self, user):
        return self.records[user].rating
