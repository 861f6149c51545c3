"""Simulated people play whole exercises through the real engine."""

from dataclasses import replace
from functools import partial
from random import Random

from engine import actions
from engine.events import RoundEnded, SetEnded
from engine.exercise import bell, entrants, phases, reveal, survey
from engine.exercise.debrief import debrief
from engine.exercise.debrief.summary import Summariser
from engine.exercise.state import Options
from engine.players import Person
from engine.rules import playable
from engine.sheets import PACKS
from engine.step import Step, Timing
from engine.table import moves, sets
from engine.table.state import Stage

TRAINER = Person(1, "Trainer")
FIRST_USER = 1000
TIMING = Timing(turn=0, pace=0, objection=8, dispute=20)
OWN_WORDS = (
    "I was sure that the new player could not count.",
    "After a while I just took whatever was pushed at me.",
    "We worked out something of our own by the last game.",
)


class Hall:
    """A hall holds an exercise and its log. Time passes only while a pile waits to be settled."""

    def __init__(self, names=(), *, computers=0, seed=1, solo=False, pack="classic", **options):
        self.now = 0.0
        self.log = []
        self.chance = Random(seed)
        people = [Person(user, name) for user, name in enumerate(names, FIRST_USER)]
        step = Step(self.now, TIMING)
        if solo:
            self.state = phases.create_solo(step, person=people[0], seed=seed)
            self.do(actions.wait)
            return
        chosen = Options(minutes=0, pack=PACKS[pack], **options)
        self.state = phases.create(
            step, trainer=TRAINER, options=chosen, seed=seed, computers=computers
        )
        for person in people:
            self.do(entrants.enter, person=person)
        self.move_on()

    def do(self, action, **arguments):
        step = Step(self.now, TIMING)
        self.state, events = actions.apply(self.state, partial(action, **arguments), step)
        self.log += events

    def at(self, number, action, **arguments):
        self.do(actions.on_table(number, partial(action, **arguments)))

    def move_on(self):
        self.do(phases.move_on)
        self.do(bell.show_hall)
        for table in self.state.tables:
            self.at(table.number, moves.show, game=table.game)
            for seat in table.seats + table.waiting:
                if seat.by_person:
                    self.at(table.number, moves.mark_present, user=seat.player.user)

    def settle(self, number):
        """Let the open pile's time run out."""
        version = self.state.table(number).version
        while (table := self.state.table(number)).pile and table.version == version:
            self.now = table.timers.deadline
            self.do(actions.wait)

    def play_round(self, number):
        while (table := self.state.table(number)).turn is not None:
            seat = table.seats[table.turn]
            card = self.chance.choice(playable(seat.hand, table.cards))
            self.at(
                number, moves.play_card, user=seat.player.user, card=card, version=table.version
            )
            if not table.silent and len(table.plays) + 1 == len(table.seats):
                return
        if table.stage is Stage.PLAYING:
            self._point(table)

    def _point(self, table):
        """Most people point by their own sheet; some follow the first finger, some keep still."""
        for seat in self.chance.sample(table.seats, len(table.seats)):
            now = self.state.table(table.number)
            if now.version != table.version:
                return
            mood = self.chance.random()
            if not seat.by_person or mood < 0.15:
                continue
            follows = mood < 0.25 + 0.07 * table.game and now.pile.claim is not None
            target = now.pile.claim if follows else sets.believed_winner(table, seat)
            user = seat.player.user
            self.at(table.number, moves.point, user=user, target=target, version=table.version)
        if self.state.table(table.number).version == table.version:
            self.settle(table.number)

    def play(self, rounds):
        for table in self.state.tables:
            for _ in range(rounds):
                self.play_round(table.number)

    def play_out(self, rounds):
        """Play so many rounds at every table, in every game that is left."""
        while not self.state.finished:
            self.play(rounds if self.state.game else 1)
            self.move_on()
        return self

    def answer(self, user, choices, words=""):
        for choice in choices:
            self.do(survey.answer, user=user, choice=choice)
        self.do(survey.add_words, user=user, words=words)

    def answer_at_random(self, words=OWN_WORDS):
        people = [player.user for player in self.state.players if player.user]
        for place, user in enumerate(people):
            choices = [self.chance.choice(question.choices) for question in self.state.questions]
            self.answer(user, choices, words[place] if place < len(words) else "")
        return self

    def revealed(self, *, named=False):
        self.do(reveal.reveal)
        return self.debrief(named=named)

    def debrief(self, *, named=False):
        return debrief_of(replace(self.state, named=named), self.of(RoundEnded), self.of(SetEnded))

    def of(self, kind):
        return [event for event in self.log if isinstance(event, kind)]


def debrief_of(tournament, rounds, sets=()):
    summariser = Summariser(tournament)
    summariser.add_rounds(rounds)
    summariser.add_sets(sets)
    return debrief(tournament, summariser.summary())


def guests(count):
    return [f"Guest {number}" for number in range(1, count + 1)]
