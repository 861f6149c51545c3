"""Counts how many card nights each person has won."""

from collections.abc import Sequence

from bot.matches.records import Match
from bot.storage.database import Database, Write
from engine.events import Event, TitlesWon


def changes(match: Match, events: Sequence[Event]) -> Write:
    won = [player for e in events if isinstance(e, TitlesWon) for player in e.players]
    players = match.state.players if won else ()
    return (
        "INSERT INTO titles VALUES (?, ?, 1) "
        "ON CONFLICT (user_id, server_id) DO UPDATE SET won = won + 1",
        [(match.server, player.user) for player in players if player.number in won],
    )


async def count(database: Database, server: int, user: int) -> int:
    query = "SELECT won FROM titles WHERE server_id = ? AND user_id = ?"
    return sum(won for (won,) in await database.read(query, server, user))
