"""`/standings` reaches a kind of play that has a scope of its own through this interface."""

from abc import ABC, abstractmethod
from typing import Any, TypeVar

from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.kind import Kind, all_kinds
from bot.platform.message import Screen
from bot.storage.pages import PageQuery
from engine.match import MatchState

S = TypeVar("S", bound=MatchState)


class StandingsKind(Kind[S], ABC):
    # The first word of each of its scopes, and the label of the button that leads there.
    scope: str
    scope_label: str

    @abstractmethod
    async def standings(self, fmt: Formatter, server: int, query: PageQuery) -> Screen: ...


def standings_kinds(bot: Kwikslag) -> list[StandingsKind[Any]]:
    return [kind for kind in all_kinds(bot) if isinstance(kind, StandingsKind)]


def kind_with_scope(bot: Kwikslag, scope: str) -> StandingsKind[Any] | None:
    kinds = standings_kinds(bot)
    return next((kind for kind in kinds if kind.scope == scope.partition(" ")[0]), None)
