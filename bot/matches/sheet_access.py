"""Who may read which sheet, and where. Meeting a second sheet gives the secret away."""

from bot.matches.lookup import Asker
from bot.matches.manager import Manager
from bot.matches.records import Match
from bot.matches.rooms import room, room_name
from engine.refusals import Reason, require
from engine.sheets import CLASSIC, Sheet
from engine.tournament import learning


def server_sheet(manager: Manager, server: int) -> Sheet:
    """The one that a server's new casual tables get."""
    return CLASSIC[manager.servers[server].sheet - 1]


def require_outside_exercise(manager: Manager, asker: Asker) -> None:
    own = manager.occupying(asker.server, asker.user)
    require(own is None or not own.style.secret, Reason.NO_SHEET_NOW)


def sheet_to_read(manager: Manager, asker: Asker, match: Match | None) -> Sheet:
    """The asker's sheet in this match, or with none the server's, if they may see it here, now."""
    if match and match.style.secret:
        return _practice_sheet(match, asker)
    require_outside_exercise(manager, asker)
    if manager.occupying(asker.server, asker.user) is None:
        # Whoever stands in a tournament's lobby is about to enter it.
        for other in manager.in_progress(asker.server):
            if other.style.secret and other.style.public and not other.tournament.finished:
                require(asker.channel != other.channel, Reason.NO_SHEET_NOW)
    return match.casual_table.sheet if match else server_sheet(manager, asker.server)


def report_is_shared(manager: Manager, asker: Asker, match: Match) -> bool:
    """Whether a colleague may have a report, and so its sheets, without becoming a trainer."""
    tournament, own = match.tournament, manager.occupying(asker.server, asker.user)
    spoils_nothing = tournament.revealed or (tournament.closed and not tournament.find(asker.user))
    return spoils_nothing and not (own and own.style.secret)


def _practice_sheet(match: Match, asker: Asker) -> Sheet:
    """Only in the table's thread, with which it disappears when the learning ends."""
    sheet = learning.practice_sheet(match.tournament, asker.user)
    if match.style.has_hall:
        thread = room(match, room_name(match.state.table_of(asker.user))).channel
        require(asker.channel == thread, Reason.NO_SHEET_NOW)
    return sheet
