"""A seated player's panel is drawn from cached parts that their whole table shares."""

from collections.abc import Callable

from bot.platform.formatter import Formatter
from bot.platform.message import Screen
from cogs.table.frame import Frame
from cogs.table.panel import SharedParts, panel, rules_during_play, shared_parts
from engine.table.state import Table
from engine.table.views import SeatView, seat_view, table_view

CACHE_SIZE = 100
_cache: dict[object, tuple[object, SharedParts]] = {}


def seat_panel(
    fmt: Formatter,
    table: Table,
    seat: int,
    games: int,
    frame_for: Callable[[SeatView], Frame],
    rules: Screen | None,
) -> Screen:
    """With `rules`, the player is reading those while play goes on."""
    shared = _cached_parts(fmt, table, games)
    view = seat_view(table, seat, shared.table)
    frame = frame_for(view)
    return rules_during_play(fmt, rules, view, frame) if rules else panel(fmt, view, frame, shared)


def without_seat(fmt: Formatter, *, removed: bool) -> Screen:
    _ = fmt._
    text = _("You were taken off this table.") if removed else _("You have left this table.")
    return Screen(text=text)


def _cached_parts(fmt: Formatter, table: Table, games: int) -> SharedParts:
    """A change is drawn for every seat in turn, so the latest few are cached."""
    key, drawn_from = (fmt.match_id, table.number, fmt._), (table, games, fmt)
    cached = _cache.pop(key, None)
    if cached is None or cached[0] != drawn_from:
        cached = drawn_from, shared_parts(fmt, table_view(table), games)
    _cache[key] = cached
    if len(_cache) > CACHE_SIZE:
        del _cache[next(iter(_cache))]
    return cached[1]
