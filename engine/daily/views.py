"""A try's screens get this view, which holds no hand but the person's own."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.daily.deals import SETS
from engine.daily.state import DailyTry
from engine.events import Ending, RatingChange
from engine.table.state import Table
from engine.table.views import SeatView, seat_view


class SetResult(NamedTuple):
    won: int
    best: int
    par: float


@dataclass(frozen=True, slots=True)
class TryView:
    """Until the try is over, `sets` holds only the finished ones, as the rest would be a hint."""

    date: str
    seat: SeatView
    sets: tuple[SetResult, ...]
    rounds: int
    best: int
    ending: Ending | None
    rating: RatingChange | None


def own_view(table: Table) -> SeatView:
    """A table plays one set, but is shown as one of all the day's sets."""
    return seat_view(replace(table, set_limit=SETS), 0)


def try_view(daily: DailyTry) -> TryView:
    won = [each.won for each in daily.sets] + [0] * SETS
    sets = [SetResult(n, deal.best, deal.par) for deal, n in zip(daily.deals, won, strict=False)]
    shown = SETS if daily.over else len(daily.earlier) + daily.between_sets
    return TryView(
        daily.date,
        own_view(daily.only_table),
        tuple(sets[:shown]),
        daily.rounds,
        daily.best,
        daily.ending,
        daily.only_table.seats[0].rating,
    )
