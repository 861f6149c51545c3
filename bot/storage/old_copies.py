"""Deletes the bot's old copies of the database, which still hold whatever was erased since."""

import logging

from bot.settings import SetupError
from bot.storage import copies, files
from bot.storage.database import Database
from bot.storage.faults import as_setup_error

log = logging.getLogger(__name__)


async def delete_expired(database: Database, now: float) -> None:
    """A copy's days count from when it is first seen here, as the machine's date may be wrong."""
    rows = await database.read("SELECT name, modified, noticed_at FROM copies")
    noticed = {(name, modified): at for name, modified, at in rows}
    kept = {}
    for copy in copies.copies_of(database.path):
        key = copy.name, copy.stat().st_mtime_ns
        kept[key] = noticed.get(key, now)
        try:
            if now >= kept[key] + copies.KEPT_DAYS * 86400 and not files.is_claimed(copy):
                with as_setup_error(copy, "cannot be deleted"):
                    # The copy goes last, so that the rest is found again if this fails.
                    for part in (files.lock_path(copy), *reversed(files.parts_of(copy))):
                        part.unlink(missing_ok=True)
                log.info("Deleted %s, which was kept for %s days", copy, copies.KEPT_DAYS)
                del kept[key]
        except SetupError as error:
            log.warning("%s", error)
    if kept != noticed:
        await database.write(
            ("DELETE FROM copies", [()]),
            ("INSERT INTO copies VALUES (?, ?, ?)", [(*key, at) for key, at in kept.items()]),
        )
