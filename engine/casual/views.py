from typing import NamedTuple

from engine.casual.state import CasualGame
from engine.table.views import TableView, table_view


class CasualView(NamedTuple):
    table: TableView
    host: int | None


def casual_view(game: CasualGame) -> CasualView:
    return CasualView(table_view(game.only_table), game.host)
