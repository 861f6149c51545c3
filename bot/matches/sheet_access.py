"""Who may be shown what depends on a sheet, and where. A second sheet gives the secret away."""

from bot.matches.limits import why_held
from bot.matches.lookup import Asker
from bot.matches.manager import Manager
from bot.matches.records import Match
from bot.matches.rooms import HALL, home_channel, room, room_name
from bot.storage import known_sheets
from engine.exercise import learning
from engine.exercise.state import Tournament
from engine.refusals import Reason, Refusal, require
from engine.sheets import Sheet


def spoils(manager: Manager, server: int, source: Match | None, reader: int | None) -> bool:
    """Whether another exercise is spoilt by what follows from the sheets of `source`.

    Without a `source` that is the server's own sheet, and without a `reader` everyone reads it.
    """
    if reader is not None:
        return _spoilt_for(manager, server, source, reader) is not None
    exercises = [m for m in manager.live(server) if m.style.has_trainer and m.state.occupants]
    if source is None:
        return bool(exercises)
    # A lobby that is still empty will have its entrants in this very channel.
    exercises += manager.channels.exercises_in(server, home_channel(source))
    return any(other is not source and not _is_false_start(other, source) for other in exercises)


def _is_false_start(exercise: Match, later: Match) -> bool:
    """One that was stopped must not stand in the way of the exercise that follows it."""
    return exercise.state.over and later.style.has_trainer and later.id > exercise.id


def _spoilt_for(manager: Manager, server: int, source: Match | None, reader: int) -> Match | None:
    """The reader's own exercise, if `source` would spoil it for them."""
    own = manager.occupying(server, reader)
    if own is None or own is source or not own.style.secret:
        return None
    if source and _is_false_start(own, source) and source.tournament.is_trainer(reader):
        return None
    # Whoever saw their own tournament revealed may look back once their present games are over.
    has_seen = source and source.style.secret and _saw_reveal(source.tournament, reader)
    return None if has_seen and own.tournament.finished else own


def _saw_reveal(tournament: Tournament, user: int) -> bool:
    return tournament.revealed and tournament.find(user) is not None


def require_unspoilt(
    manager: Manager, asker: Asker, source: Match | None, *, public: bool = False
) -> None:
    if own := _spoilt_for(manager, asker.server, source, asker.user):
        raise Refusal(why_held(own))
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
    if own and own.state.over:
        # Their exercise was stopped. Whichever rules they ask for, they get those that they had.
        return learning.own_sheet(own.tournament, asker.user)
    reason = Reason.IN_SOLO if own and own.style.self_guided else Reason.NO_SHEET_NOW
    require(not spoils(manager, asker.server, match, asker.user), reason)
    if match and match.style.secret:
        return _practice_sheet(match, asker)
    if own is None:
        # Whoever stands in a tournament's lobby or hall is about to enter it.
        for other in manager.in_progress(asker.server):
            if other.style.secret and other.style.public and not other.tournament.finished:
                for channel in (home_channel(other), room(other, HALL).channel):
                    there = manager.channels.are_one_place(channel, asker.channel)
                    require(not there, Reason.NO_SHEET_NOW)
    if match is None:
        return manager.servers.sheet(asker.server)
    return (
        match.tournament.open.options.sheet if match.style.runs_itself else match.casual_table.sheet
    )


def report_is_shared(match: Match, user: int) -> bool:
    """Whether a colleague may have a report, and so its sheets, without becoming a trainer."""
    tournament = match.tournament
    return tournament.revealed or (
        tournament.closed and not tournament.find(user) and not tournament.has_forgotten(user)
    )


def _practice_sheet(match: Match, asker: Asker) -> Sheet:
    """Only in the table's thread, with which it disappears when the learning ends."""
    sheet = learning.practice_sheet(match.tournament, asker.user)
    if match.style.has_hall:
        thread = room(match, room_name(match.state.table_of(asker.user))).channel
        require(asker.channel == thread, Reason.NO_SHEET_NOW)
    return sheet
