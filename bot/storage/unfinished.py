"""Tells the host, after a restore, what will happen to the games that were in progress."""

import sqlite3
from datetime import UTC, datetime

from bot.storage.store import from_json
from engine import long_break
from engine.actions import State
from engine.exercise.state import Tournament
from engine.table.state import Table

# A casual game is its one table, and a tournament's own snapshot tells its phase.
_UNFINISHED = """
    SELECT games.id, server_id, name, games.snapshot IS NULL,
        CAST(coalesce(games.snapshot, tables.snapshot) AS BLOB),
        max(games.saved_at, coalesce(max(tables.saved_at), 0)) + behind
    FROM games LEFT JOIN tables ON tables.game_id = games.id
    WHERE status = 'open' GROUP BY games.id ORDER BY server_id, games.id
"""


def describe(connection: sqlite3.Connection) -> list[str]:
    """Return lines that give deadlines as times, since the machine's own date may be wrong."""
    found = []
    for match_id, server, name, casual, snapshot, saved in connection.execute(_UNFINISHED):
        which = f"  Game {match_id} in server {server}" + (f" ({name!r})" if name else "")
        try:
            state: State = from_json(Table if casual else Tournament, snapshot)
        except ValueError:
            found.append(f"{which} cannot be read, and will be set aside.")
            continue
        if not state.over:
            found.append(f"{which} is {_kind(state)}. {_outcome(state, saved)}")
    if not found:
        return ["No game was in progress in this backup."]
    return ["These games were in progress in this backup:", *found]


def _kind(state: State) -> str:
    if isinstance(state, Table):
        return "a casual game"
    if state.style.runs_itself:
        return "a card night" if state.under_way else "a card night's lobby"
    return "a trainer's exercise" if state.style.has_trainer else "a solo"


def _outcome(state: State, saved: float | None) -> str:
    if isinstance(state, Tournament) and state.awaits_trainer:
        return "It waits, paused, for its trainer."
    if state.style.runs_itself and not state.under_way:
        return (
            "If it has been played since, those results are lost and it closes without a message. "
            "Otherwise it is back, with the sign-ups that it had then."
        )
    if saved is None or not state.under_way:
        return "It goes on from where it was."
    limit = datetime.fromtimestamp(saved + long_break.SECONDS, UTC)
    condition = f"If the bot starts after {limit:%Y-%m-%d %H:%M} UTC"
    if state.style.has_trainer:
        return f"{condition}, it waits, paused, for its trainer to use /tournament panel."
    return f"{condition}, it ends, and only its finished sets count."
