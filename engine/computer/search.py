"""The hard computer deals out the cards that it cannot see, and tries each of its own."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from random import Random

from engine.cards import DECK, Card
from engine.computer.habits import (
    EVERY_CARD,
    Order,
    choose,
    following_card,
    opening_card,
    order_of,
    single_cards,
    top_cards,
    unplayed_cards,
)
from engine.players import Level
from engine.rules import winning_card
from engine.table.views import SeatView

# Work is counted in cards dealt or played, not seconds, so a move is the same on any machine.
WORK_PER_MOVE = 24_000
WORK_PER_YIELD = 500
WORK_PER_PLAY_OUT = 4
# More deals than this hardly change the choice.
MAX_DEALS = 400
# The odds that a seat holds a card with which `normal` would have played differently.
UNLIKELY_ODDS = 0.05
# How often a seat that is known not to play as `normal` is expected to play any card.
RANDOM_CARD_CHANCE = 0.5
# The set is worth 1. Rounds count a little, so that play stays good once the set is decided.
ROUND_WORTH = 0.02


@dataclass(frozen=True, slots=True)
class Inference:
    """This is what the cards played so far say about the unseen ones.

    `space` is how many of them each seat holds, and last how many were not dealt. `odds` lists,
    for each card, the places where it can be and how plausible each is. A seat is `erratic` once
    it has shown that it does not play as `normal`. `openings` are those of the other seats: the
    seat, its card, what it has played from then on, and what was unplayed.
    """

    space: tuple[int, ...]
    odds: dict[int, list[tuple[int, float]]]
    openings: tuple[tuple[int, int, int, int], ...]
    erratic: frozenset[int]


def best_so_far(view: SeatView, rng: Random) -> Generator[Card, None, None]:
    """Yield the best card so far, about every half millisecond; the last one is the choice."""
    order = order_of(view.rules)
    habit = order.bit[choose(view, Level.NORMAL, rng)]
    yield order.card[habit]
    worth = dict.fromkeys(_choices(view, habit), 0.0)
    choices = len(worth)
    if choices == 1:
        return
    inference, position = infer(view), Position.of(view)
    to_play = sum(inference.space[:-1]) + len(view.hand)
    work = deals = last_yield = 0
    while work < WORK_PER_MOVE and deals < MAX_DEALS:
        if work - last_yield >= WORK_PER_YIELD:
            last_yield = work
            yield order.card[max(worth, key=worth.__getitem__)]
        hands, weight = sample_deal(view, inference, rng)
        work += len(inference.odds)
        if not weight or (
            not _fits_openings(hands, inference, order.thumbs) and rng.random() > UNLIKELY_ODDS
        ):
            continue
        for card in worth:
            won = position.play_out(hands, card, inference.erratic, rng)
            worth[card] += weight * (share_of_set(won, view.seat) + ROUND_WORTH * won[view.seat])
        deals += 1
        work += len(worth) * (to_play + WORK_PER_PLAY_OUT)
        # The worst card is dropped at even steps, which leaves more deals for the close calls.
        if len(worth) > 2 and work / WORK_PER_MOVE > (choices - len(worth) + 2) / (choices + 1):
            del worth[min(reversed(worth), key=worth.__getitem__)]
    yield order.card[max(worth, key=worth.__getitem__)]


def share_of_set(won: Sequence[int], seat: int) -> float:
    """Tied winners split the set equally."""
    return 1 / won.count(won[seat]) if won[seat] == max(won) else 0


def _choices(view: SeatView, habit: int) -> list[int]:
    """Keep one of each run of equally strong cards. `habit` comes first, so that it wins ties."""
    order = order_of(view.rules)
    others = unplayed_cards(view) ^ order.bits(view.hand)
    others |= order.bits(play.card for play in view.table.plays)
    runs: dict[tuple[int, int], int] = {}
    for card in (habit, *single_cards(order.bits(view.playable))):
        runs.setdefault((order.suit[card], others & order.beats[card]), card)
    return list(runs.values())


def infer(view: SeatView) -> Inference:
    order, table = order_of(view.rules), view.table
    seats = range(len(table.seats))
    lacks, unlikely, spent = ([0 for _ in seats] for _ in range(3))
    openings, erratic, unplayed = [], set(), EVERY_CARD
    for plays in (*(finished.plays for finished in table.rounds), table.plays):
        suit = best = 0
        for turn, play in enumerate(plays):
            seat, card = play.seat, order.bit[play.card]
            if card & unlikely[seat]:
                erratic.add(seat)
            if turn == 0:
                suit, best = order.suit[card], card
                openings.append((seat, card, spent[seat], unplayed))
                # Between the other cards, the choice depends on the rest of the hand.
                for other in single_cards(unplayed & suit | top_cards(unplayed)):
                    unlikely[seat] |= opening_card(card | other, unplayed, order.thumbs)
            else:
                facing = unplayed, order.thumbs, suit, order.beats[best], turn == seats[-1]
                for other in single_cards(unplayed):
                    unlikely[seat] |= following_card(card | other, *facing)
                lacks[seat] |= 0 if card & suit else suit
                best = card if card & order.beats[best] else best
            spent[seat] |= card
            unplayed ^= card

    def plausible(place: int, card: int) -> float:
        return UNLIKELY_ODDS if place in steady and card & unlikely[place] else 1.0

    steady = set(seats) - erratic - {view.seat}
    space = [0 if s == view.seat else table.rounds_in_set - spent[s].bit_count() for s in seats]
    unseen = single_cards(unplayed ^ order.bits(view.hand))
    space.append(len(DECK) % len(seats))
    # The undealt cards are one more place, of which nothing is known.
    lacks.append(0)
    places = [place for place, count in enumerate(space) if count]
    odds = {c: [(p, plausible(p, c)) for p in places if not c & lacks[p]] for c in unseen}
    return Inference(
        space=tuple(space),
        # The cards with the fewest places to go are dealt first.
        odds=dict(sorted(odds.items(), key=lambda item: sum(space[p] * o for p, o in item[1]))),
        openings=tuple((s, c, spent[s] ^ before, u) for s, c, before, u in openings if s in steady),
        erratic=frozenset(erratic - {view.seat}),
    )


def sample_deal(view: SeatView, inference: Inference, rng: Random) -> tuple[list[int], float]:
    """Return the hands of one possible deal, and its weight: 0 if a card had nowhere to go.

    The weight undoes the bias of placing the cards one at a time.
    """
    hands, weight, random = [0] * len(inference.space), 1.0, rng.random
    space = list(inference.space)
    for card, odds in inference.odds.items():
        total = 0.0
        for place, odd in odds:
            total += space[place] * odd
        if not total:
            return [], 0
        weight *= total
        # Written out, as `Random.choices` would take most of the move.
        drawn = random() * total
        for place, odd in odds:
            if drawn < (stretch := space[place] * odd):
                break
            drawn -= stretch
        hands[place] |= card
        space[place] -= 1
    hands[view.seat] = order_of(view.rules).bits(view.hand)
    return hands[:-1], weight


def _fits_openings(hands: Sequence[int], inference: Inference, thumbs: int) -> bool:
    return all(
        opening_card(hands[seat] | since, unplayed, thumbs) == card
        for seat, card, since, unplayed in inference.openings
    )


@dataclass(frozen=True, slots=True)
class Position:
    """This is a set as `seat` sees it on its turn. `leader` is winning the round with `best`."""

    order: Order
    seat: int
    unplayed: int
    won: tuple[int, ...]
    turn: int
    suit: int
    best: int
    leader: int

    @classmethod
    def of(cls, view: SeatView) -> "Position":
        order, plays = order_of(view.rules), view.table.plays
        suit = best = leader = 0
        if plays:
            card = winning_card([play.card for play in plays], view.rules)
            suit, best = order.suit[order.bit[plays[0].card]], order.bit[card]
            leader = next(play.seat for play in plays if play.card == card)
        won = tuple(place.won for place in view.table.seats)
        return cls(order, view.seat, unplayed_cards(view), won, len(plays), suit, best, leader)

    def play_out(
        self, dealt: Sequence[int], card: int, erratic: frozenset[int], rng: Random
    ) -> list[int]:
        """Return the rounds that each seat wins if `card` is played and all go on as `normal`."""
        suits, beats, thumbs = self.order.suit, self.order.beats, self.order.thumbs
        hands, won, unplayed = list(dealt), list(self.won), self.unplayed
        seat, turn, suit, leader = self.seat, self.turn, self.suit, self.leader
        winners, last = beats.get(self.best, 0), len(hands) - 1
        while True:
            hands[seat] ^= card
            unplayed ^= card
            if turn == 0:
                suit, winners, leader = suits[card], beats[card], seat
            elif card & winners:
                winners, leader = beats[card], seat
            if turn == last:
                won[leader] += 1
                seat, turn, suit = leader, 0, 0
            else:
                seat, turn = 0 if seat == last else seat + 1, turn + 1
            hand = hands[seat]
            if not hand & hand - 1:
                if not hand:
                    return won
                card = hand
            elif seat in erratic and rng.random() < RANDOM_CARD_CHANCE:
                card = rng.choice(single_cards(hand & suit or hand))
            elif turn:
                card = following_card(hand, unplayed, thumbs, suit, winners, turn == last)
            else:
                card = opening_card(hand, unplayed, thumbs)
