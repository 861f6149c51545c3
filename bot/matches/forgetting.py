"""Erasing a person from every server."""

from functools import partial

from bot.matches.manager import Manager
from bot.storage import known_sheets, ratings, titles
from engine import actions
from engine.refusals import Reason, Refusal


async def forget(manager: Manager, user: int) -> None:
    database = manager.store.database
    for server, match_id in await manager.store.appearances(user):
        try:
            await manager.act(server, match_id, partial(actions.forget, user=user))
        except Refusal as refusal:
            if refusal.reason is not Reason.SET_ASIDE:
                raise
            # A snapshot that cannot be read cannot be edited either.
            await database.write(("DELETE FROM games WHERE id = ?", [(match_id,)]))
    from_totals = "DELETE FROM totals WHERE user_id = ?", [(user,)]
    await database.write(
        from_totals, *ratings.erasing(user), titles.erasing(user), known_sheets.erasing(user)
    )
    await database.scrub()
    manager.names.forget(user)
