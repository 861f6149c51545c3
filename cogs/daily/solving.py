"""Long searches run in slices, so that no click waits for one."""

import asyncio
from collections.abc import Generator
from typing import TypeVar, cast

from engine.computer.solver import Solution, solve
from engine.daily.deals import SETS, Deal
from engine.daily.state import DailyTry
from engine.rules import Rules

T = TypeVar("T")

# Everyone in a server reviews the same deals, and a solution takes up to a few megabytes.
CACHED_SOLUTIONS = 4 * SETS


class Solving:
    def __init__(self) -> None:
        self._one_at_a_time = asyncio.Lock()
        self._solutions: dict[tuple[Deal, Rules], Solution] = {}

    async def run(self, search: Generator[None, None, T]) -> T:
        """Searches take turns by the slice, so that many together hold up a click no longer."""
        while True:
            async with self._one_at_a_time:
                try:
                    next(search)
                except StopIteration as done:
                    return cast(T, done.value)
                await asyncio.sleep(0)

    async def solutions(self, daily: DailyTry) -> list[Solution]:
        return [await self._solution(deal, daily.sheet.rules) for deal in daily.deals]

    async def _solution(self, deal: Deal, rules: Rules) -> Solution:
        solution = self._solutions.get((deal, rules)) or await self.run(solve(deal.playout(rules)))
        self._solutions[deal, rules] = solution
        if len(self._solutions) > CACHED_SOLUTIONS:
            del self._solutions[next(iter(self._solutions))]
        return solution
