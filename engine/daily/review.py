"""Find the cards that cost a round, and tell an error from bad luck."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

from engine.cards import Card
from engine.computer import search
from engine.computer.solver import Solution
from engine.daily import playing
from engine.daily.state import DailyTry
from engine.daily.views import own_view
from engine.step import Step
from engine.table.state import Table
from engine.table.views import SeatView


@dataclass(frozen=True, slots=True)
class CostlyCard:
    """The person played this card after their `line`, in the set with this `index`.

    The set could bring them `before` rounds until then, and only `after` from then on.
    """

    index: int
    line: tuple[Card, ...]
    card: Card
    before: int
    after: int

    @property
    def cost(self) -> int:
        return self.before - self.after


@dataclass(frozen=True, slots=True)
class Verdict:
    """It was an error if `hard`, from the same view, plays a card that wins more."""

    view: SeatView
    best: Card
    hard: Card
    is_error: bool


def costly_cards(daily: DailyTry, solutions: Sequence[Solution]) -> list[CostlyCard]:
    """Return the worst first, and equal ones in the order in which they were played."""
    cards = []
    for index, (played, solution) in enumerate(zip(daily.sets, solutions, strict=False)):
        for place, card in enumerate(played.line):
            line = played.line[:place]
            most = solution.most(line), solution.most((*line, card))
            cards.append(CostlyCard(index, line, card, *most))
    return sorted((card for card in cards if card.cost), key=lambda card: -card.cost)


def replay(daily: DailyTry, index: int, line: Sequence[Card]) -> Table:
    """Return a set as it stands after these cards. A card that may not be played is refused."""
    step = Step(0, playing.UNTIMED)
    table = playing.new_table(daily, step, daily.person, index, 0)
    for card in line:
        table = playing.play_at(table, step, card, table.version)
    return table


def best_card(solution: Solution, line: Sequence[Card], view: SeatView) -> Card:
    """Of equally good cards, return the weakest, and a thumb last."""
    rules = view.rules
    choices = sorted(view.playable, key=lambda c: (c.suit is rules.thumbs, rules.strength(c)))
    return max(choices, key=lambda card: solution.most((*line, card)))


def judge(
    daily: DailyTry, costly: CostlyCard, solution: Solution
) -> Generator[None, None, Verdict]:
    """Yield now and then. Everyone who reaches the same position gets the same verdict."""
    table = replay(daily, costly.index, costly.line)
    view = own_view(table)
    for best_so_far in search.best_so_far(view, table.rng("card")):
        hard = best_so_far
        yield
    with_hard = solution.most((*costly.line, hard))
    best = hard if with_hard == costly.before else best_card(solution, costly.line, view)
    return Verdict(view, best, hard, with_hard > costly.after)
