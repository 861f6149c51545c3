"""Stores whom the bot has given a champion's role."""

from bot.storage.database import Database


async def of_server(database: Database, server: int) -> set[tuple[int, int]]:
    """Return each user with their role."""
    query = "SELECT user_id, role_id FROM role_holders WHERE server_id = ?"
    return set(await database.read(query, server))


async def of_user(database: Database, user: int) -> list[tuple[int, int]]:
    """Return each server with its role."""
    return await database.read(
        "SELECT server_id, role_id FROM role_holders WHERE user_id = ?", user
    )


async def add(database: Database, server: int, user: int, role: int) -> None:
    insert = "INSERT OR IGNORE INTO role_holders VALUES (?, ?, ?)"
    await database.write((insert, [(server, user, role)]))


async def remove(database: Database, server: int, user: int, role: int) -> None:
    delete = "DELETE FROM role_holders WHERE server_id = ? AND user_id = ? AND role_id = ?"
    await database.write((delete, [(server, user, role)]))
