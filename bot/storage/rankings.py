"""Reads pages of any SQL table that ranks people by one number."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.storage.bans import not_banned
from bot.storage.database import Database
from bot.storage.pages import PAGE_SIZE, Page, paging
from bot.storage.totals import name_column


class Place(NamedTuple):
    rank: int
    user: int
    name: str
    score: int


@dataclass(frozen=True, slots=True)
class Ranking:
    """It ranks a server's rows of `table` that meet a `condition`, by the column `score`."""

    database: Database
    table: str
    score: str
    server: int
    condition: str = "TRUE"
    parameters: tuple[object, ...] = ()

    @property
    def _rows(self) -> str:
        ranked = f"server_id = {self.server:d} AND {not_banned(self.server)}"
        return f"FROM {self.table} WHERE {ranked} AND {self.condition}"

    async def size(self) -> int:
        [(count,)] = await self.database.read(f"SELECT count(*) {self._rows}", *self.parameters)
        return int(count)

    async def page(self, number: int, asker: int) -> Page[Place]:
        number, pages = paging(await self.size(), number)
        order = f"ORDER BY {self.score} DESC"
        rows = await self.database.read(
            f"SELECT place, user_id, {name_column('it')}, {self.score} FROM ("
            f"SELECT server_id, user_id, {self.score}, rank() OVER ({order}) AS place "
            f"{self._rows} {order} LIMIT ? OFFSET ?) AS it",
            *self.parameters,
            PAGE_SIZE,
            number * PAGE_SIZE,
        )
        return Page(number, pages, tuple(Place(*row) for row in rows), await self.place_of(asker))

    async def place_of(self, user: int) -> Place | None:
        query = f"SELECT {name_column(self.table)}, {self.score} {self._rows} AND user_id = ?"
        for name, score in await self.database.read(query, *self.parameters, user):
            better = f"SELECT count(*) {self._rows} AND {self.score} > ?"
            [(ahead,)] = await self.database.read(better, *self.parameters, score)
            return Place(ahead + 1, user, name, score)
        return None
