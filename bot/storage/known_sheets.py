"""Stores the sheet that each person in a server last read or played by."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from bot.matches.records import Match
from bot.storage.database import Database, Write, server_write
from engine.events import Dealt, Event, SheetsRevealed
from engine.sheets import Sheet

_SHEET = TypeAdapter(Sheet)
_REMEMBER = "INSERT OR REPLACE INTO known_sheets VALUES (?, ?, ?)"


def sheet_writes(match: Match, events: Sequence[Event]) -> list[Write]:
    """Whoever is dealt a hand knows its sheet. After a reveal, its entrants have none to keep."""
    if any(isinstance(event, SheetsRevealed) for event in events):
        entrants = [(match.server, p.user) for p in match.state.players if p.user]
        return [("DELETE FROM known_sheets WHERE server_id = ? AND user_id = ?", entrants)]
    dealt = {event.table for event in events if isinstance(event, Dealt)}
    if not dealt:
        return []
    rows = [
        (match.server, seat.player.user, _SHEET.dump_json(seat.sheet).decode())
        for table in match.state.tables
        if table.number in dealt
        for seat in table.seats
        if seat.player.user and not seat.gone
    ]
    return [(_REMEMBER, rows)]


async def remember(database: Database, server: int, user: int, sheet: Sheet) -> None:
    if await sheet_of(database, server, user) != sheet:
        await database.write(
            server_write(server),
            (_REMEMBER, [(server, user, _SHEET.dump_json(sheet).decode())]),
        )


async def sheet_of(database: Database, server: int, user: int) -> Sheet | None:
    query = "SELECT sheet FROM known_sheets WHERE server_id = ? AND user_id = ?"
    rows = await database.read(query, server, user)
    return _SHEET.validate_json(rows[0][0]) if rows else None
