"""What `kwikslag restore` says of the games that were in progress when a backup was made."""

import sqlite3
from datetime import UTC, datetime

from bot.matches.clock import LONG_BREAK_SECONDS
from bot.storage.store import read_state
from engine import kinds
from engine.match import MatchState

_UNFINISHED = """
    SELECT games.id, server_id, name, kind, format, CAST(games.snapshot AS BLOB),
        max(games.saved_at, coalesce(max(tables.saved_at), 0)) + behind
    FROM games LEFT JOIN tables ON tables.game_id = games.id
    WHERE status = 'open' GROUP BY games.id ORDER BY server_id, games.id
"""
_TABLES = "SELECT CAST(snapshot AS BLOB) FROM tables WHERE game_id = ? ORDER BY number"


def describe(connection: sqlite3.Connection) -> list[str]:
    """Return lines that give deadlines as times, since the machine's own date may be wrong."""
    found = []
    for match_id, server, name, kind, snapshot_format, head, saved in connection.execute(
        _UNFINISHED
    ):
        which = f"  In server {server}, game {match_id}" + (f" ({name!r})" if name else "")
        tables = [table for (table,) in connection.execute(_TABLES, (match_id,))]
        try:
            state = read_state(kind, snapshot_format, head, tables)
        except (ValueError, LookupError):
            found.append(f"{which} cannot be read, and will be set aside.")
            continue
        if not state.over:
            what, outcome = kinds.BY_NAME[kind].after_restore(state, _if_late(state, saved))
            found.append(f"{which} is {what}. {outcome or 'It goes on from where it was.'}")
    if not found:
        return ["No game was in progress in this backup."]
    return ["These games were in progress in this backup:", *found]


def _if_late(state: MatchState, saved: float | None) -> str | None:
    if saved is None or not state.under_way:
        return None
    limit = datetime.fromtimestamp(saved + LONG_BREAK_SECONDS, UTC)
    return f"If the bot starts after {limit:%Y-%m-%d %H:%M} UTC"
