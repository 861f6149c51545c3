"""OpenSpiel's ISMCTS as a strategy. OpenSpiel has no Kwikslag, so the game is supplied here."""

import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from random import Random
from types import SimpleNamespace

import numpy
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from engine.cards import Card
from engine.computer import search
from engine.computer.habits import following_card, opening_card, single_cards
from engine.computer.search import Position
from engine.table.views import SeatView

GAME_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
GAME = SimpleNamespace(get_type=lambda: GAME_TYPE)


class World:
    """One deal, with the methods of `pyspiel.State` that ISMCTS calls. An action is a card's bit.

    It is not a subclass, which would cost ISMCTS a trip through C++ and back on every call.
    """

    def __init__(self, start: Position, hands: list[int]) -> None:
        self.order, self.hands, self.won = start.order, hands, list(start.won)
        self.seat, self.turn, self.unplayed = start.seat, start.turn, start.unplayed
        self.suit, self.best, self.leader = start.suit, start.best, start.leader
        self.history: tuple[int, ...] = ()

    def get_game(self) -> SimpleNamespace:
        return GAME

    def current_player(self) -> int:
        return self.seat

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return not self.hands[self.seat]

    def information_state_string(self) -> tuple[int, tuple[int, ...]]:
        """Only ever used as a key, so it is spared the formatting."""
        return self.hands[self.seat], self.history

    def legal_actions(self) -> list[int]:
        return single_cards(self.hands[self.seat] & self.suit or self.hands[self.seat])

    def apply_action(self, card: int) -> None:
        self.hands[self.seat] ^= card
        self.unplayed ^= card
        self.history += (card,)
        if self.turn == 0:
            self.suit = self.order.suit[card]
        if self.turn == 0 or card & self.order.beats[self.best]:
            self.best, self.leader = card, self.seat
        self.seat, self.turn = (self.seat + 1) % len(self.hands), self.turn + 1
        if self.turn == len(self.hands):
            self.won[self.leader] += 1
            self.seat, self.turn, self.suit = self.leader, 0, 0

    def returns(self) -> list[float]:
        return [search.share_of_set(self.won, seat) for seat in range(len(self.won))]

    def habit(self) -> int:
        """The card that `normal` would play."""
        known = self.hands[self.seat], self.unplayed, self.order.thumbs
        if self.turn == 0:
            return opening_card(*known)
        last = self.turn == len(self.hands) - 1
        return following_card(*known, self.suit, self.order.beats[self.best], last)


class PlayOut(mcts.Evaluator):
    """One play-out, in place: OpenSpiel's own evaluator spends most of its time in numpy."""

    def __init__(self, chance: Random, by_habit: bool) -> None:
        self.chance, self.by_habit = chance, by_habit

    def prior(self, state: World) -> list[tuple[int, float]]:
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]

    def evaluate(self, state: World) -> list[float]:
        while not state.is_terminal():
            card = state.habit() if self.by_habit else self.chance.choice(state.legal_actions())
            state.apply_action(card)
        return state.returns()


class OutOfTime(Exception):
    """The Python bot has no clock of its own, so it is stopped when it asks for another deal."""


@dataclass(eq=False)
class Ismcts:
    """`seconds` is processor time, so that a busy machine takes nothing from it."""

    seconds: float
    uct_c: float = 0.7
    by_habit: bool = True
    simulations: list[int] = field(default_factory=list)

    def __call__(self, view: SeatView, chance: Random) -> Card:
        if len(view.playable) == 1:
            return view.playable[0]
        start, inference = Position.of(view), search.infer(view)
        # As is usual for ISMCTS, its deals fit the suits that seats lack and guess at no more.
        odds = {card: [(place, 1.0) for place, _ in row] for card, row in inference.odds.items()}
        inference = replace(inference, odds=odds)

        def deal() -> World:
            hands: list[int] = []
            while not hands:
                hands, _ = search.sample_deal(view, inference, chance)
            return World(start, hands)

        def resample(state: World, seat: int) -> World:
            if time.thread_time() > deadline:
                raise OutOfTime
            return deal()

        bot = ismcts.ISMCTSBot(
            GAME,
            PlayOut(chance, self.by_habit),
            self.uct_c,
            max_simulations=10**9,
            random_state=numpy.random.RandomState(chance.getrandbits(32)),
            child_selection_policy=ismcts.ChildSelectionPolicy.UCT,
        )
        bot.set_resampler(resample)
        root, deadline = deal(), time.thread_time() + self.seconds
        with suppress(OutOfTime):
            bot.run_search(root)
        node = bot.lookup_node(root)
        self.simulations.append(node.total_visits)
        best = [card for card, odds in bot.get_final_policy(root, node) if odds]
        return start.order.card[chance.choice(best)]
