"""Who may be shown what depends on a sheet, and where. A second sheet gives the secret away."""

from bot.matches.lookup import Asker
from bot.matches.manager import Manager
from bot.matches.records import Match
from bot.matches.rooms import HALL, room, room_name
from bot.storage import known_sheets
from engine.refusals import Reason, require
from engine.sheets import Sheet
from engine.tournament import learning
from engine.tournament.state import Tournament


def spoils(manager: Manager, server: int, source: Match | None, reader: int | None) -> bool:
    """Whether another exercise is spoilt by what follows from the sheets of `source`.

    Without a `source` that is the server's own sheet, and without a `reader` everyone reads it.
    """
    others = (m for m in manager.live(server) if m.style.secret and m is not source)
    if reader is None:
        return any(other.style.public and other.state.occupants for other in others)
    holding = [other for other in others if other.state.holds(reader)]
    # Whoever saw their own tournament revealed may look back once their present games are over.
    if source and source.style.secret and _saw_reveal(source.tournament, reader):
        return not all(other.tournament.finished for other in holding)
    return bool(holding)


def _saw_reveal(tournament: Tournament, user: int) -> bool:
    return tournament.revealed and tournament.find(user) is not None


def require_unspoilt(
    manager: Manager, asker: Asker, source: Match | None, *, public: bool = False
) -> None:
    require(not spoils(manager, asker.server, source, asker.user), Reason.IN_TOURNAMENT)
    require(not (public and spoils(manager, asker.server, source, None)), Reason.WOULD_SPOIL)


async def sheet_to_read(manager: Manager, asker: Asker, match: Match | None) -> Sheet:
    """The asker's sheet in this match, or with none the server's, if they may see it here, now."""
    sheet = _allowed_sheet(manager, asker, match)
    await note_read(manager, asker, sheet)
    return sheet


async def note_read(manager: Manager, asker: Asker, sheet: Sheet) -> None:
    """Call this before showing anyone a sheet, so that an exercise can give them the same one."""
    await known_sheets.remember(manager.store.database, asker.server, asker.user, sheet)


async def known_sheet(manager: Manager, server: int, user: int) -> Sheet | None:
    return await known_sheets.sheet_of(manager.store.database, server, user)


def _allowed_sheet(manager: Manager, asker: Asker, match: Match | None) -> Sheet:
    own = manager.occupying(asker.server, asker.user)
    reason = Reason.IN_TOURNAMENT if own and own.style.self_guided else Reason.NO_SHEET_NOW
    require(not spoils(manager, asker.server, match, asker.user), reason)
    if match and match.style.secret:
        return _practice_sheet(match, asker)
    if own is None:
        # Whoever stands in a tournament's lobby or hall is about to enter it.
        for other in manager.in_progress(asker.server):
            if other.style.secret and other.style.public and not other.tournament.finished:
                channels = other.channel, room(other, HALL).channel
                require(asker.channel not in channels, Reason.NO_SHEET_NOW)
    if match is None:
        return manager.servers.sheet(asker.server)
    return (
        match.tournament.open.options.sheet if match.style.runs_itself else match.casual_table.sheet
    )


def report_is_shared(match: Match, user: int) -> bool:
    """Whether a colleague may have a report, and so its sheets, without becoming a trainer."""
    tournament = match.tournament
    return tournament.revealed or (tournament.closed and not tournament.find(user))


def _practice_sheet(match: Match, asker: Asker) -> Sheet:
    """Only in the table's thread, with which it disappears when the learning ends."""
    sheet = learning.practice_sheet(match.tournament, asker.user)
    if match.style.has_hall:
        thread = room(match, room_name(match.state.table_of(asker.user))).channel
        require(asker.channel == thread, Reason.NO_SHEET_NOW)
    return sheet
