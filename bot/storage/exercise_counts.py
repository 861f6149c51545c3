"""Stores the counts of each finished exercise, so that its log is read for them only once."""

from bot.storage.database import Database


async def uncounted(database: Database) -> list[tuple[int, int]]:
    """Return the server and ID of each finished exercise that has no counts yet."""
    # `CROSS` makes SQLite look up each server's exercises, and not read every game.
    return await database.read(
        "SELECT server_id, games.id FROM servers CROSS JOIN games ON server_id = servers.id "
        "WHERE kind = 'exercise' AND games.id NOT IN (SELECT game_id FROM exercise_counts) "
        "AND status = 'done' AND played_at IS NOT NULL"
    )


async def read(database: Database, match_id: int) -> str | None:
    rows = await database.read("SELECT data FROM exercise_counts WHERE game_id = ?", match_id)
    return next((data for (data,) in rows), None)


async def save(database: Database, match_id: int, data: str) -> None:
    """Nothing is saved if its server has been erased meanwhile."""
    insert = "INSERT OR IGNORE INTO exercise_counts SELECT id, ? FROM games WHERE id = ?"
    await database.write((insert, [(data, match_id)]))
