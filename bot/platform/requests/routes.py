"""A route reads the parts of a button's ID as the arguments of its handler."""

import inspect
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, get_origin

from bot.matches.records import Match
from bot.platform.requests.guards import Who
from engine.cards import Card

if TYPE_CHECKING:
    from bot.platform.requests.router import RoutedCog

Handler = Callable[..., Awaitable[None]]


def read_number(text: str) -> int:
    if abs(number := int(text)) >= 2**63:
        raise ValueError("too large for SQLite")
    return number


def _without_type_arguments(annotation: Any) -> Any:
    return Match if get_origin(annotation) is Match else annotation


_PARSERS: dict[object, Callable[[str], object]] = {
    int: read_number,
    int | None: read_number,
    Match: read_number,
    Card: Card.parse,
}


class Route:
    def __init__(self, cog: "RoutedCog", handler: Handler, who: Who) -> None:
        self.cog = cog
        self.handler = handler
        self.who = who
        self.signature = inspect.signature(handler)
        self.types = [
            _without_type_arguments(each.annotation) for each in self.signature.parameters.values()
        ][1:]
        if who is not Who.ANYONE and self.types[0] is not Match:
            raise TypeError(f"{handler.__qualname__} is guarded, so it must take a Match")

    def read(self, parts: list[str]) -> list[Any]:
        self.signature.bind(None, *parts)
        # The last parameter may take any number of parts.
        types = self.types + self.types[-1:] * (len(parts) - len(self.types))
        return [_PARSERS.get(each, each)(part) for each, part in zip(types, parts, strict=False)]
