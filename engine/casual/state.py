from dataclasses import dataclass, replace
from typing import Self

from engine.errors import Reason
from engine.match import MatchState
from engine.players import Level, keyed_hash
from engine.sheets import Sheet
from engine.table.state import Presence, Table


@dataclass(frozen=True, kw_only=True)
class CasualGame(MatchState):
    """It has one table, whose number is 0. `level` is that of the computers that are added.

    `barred` holds a `keyed_hash` of each person who was removed from its lobby.
    """

    host: int | None
    level: Level
    barred: tuple[str, ...] = ()

    @property
    def only_table(self) -> Table:
        return self.tables[0]

    @property
    def kind(self) -> str:
        return "casual"

    @property
    def over(self) -> bool:
        return self.only_table.over

    @property
    def under_way(self) -> bool:
        return not self.over

    @property
    def owners(self) -> dict[int, str]:
        return {p.user: p.name for p in self.players if p.user and p.user == self.host}

    @property
    def occupants(self) -> set[int]:
        seats = () if self.over else self.only_table.seats
        return {seat.player.user for seat in seats if seat.player.user and not seat.gone}

    @property
    def people_key(self) -> object:
        return self.over, [(seat.player, seat.presence) for seat in self.only_table.seats]

    @property
    def public_sheet(self) -> Sheet:
        return self.only_table.sheet

    def why_no_moves(self) -> Reason | None:
        return Reason.GAME_OVER if self.over else None

    def has_removed(self, user: int) -> bool:
        table = self.only_table
        seat = table.find(user)
        removed = seat is not None and table.seats[seat].presence is Presence.REMOVED
        return removed or keyed_hash(user, table.seed) in self.barred

    def without(self, user: int) -> Self:
        wiped = super().without(user)
        return replace(wiped, host=None) if self.host == user else wiped
