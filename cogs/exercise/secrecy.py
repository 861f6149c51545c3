"""A second sheet gives the secret away, so these checks decide who may see one, and where."""

from bot.matches.manager import Manager
from bot.matches.records import Asker, Match
from bot.matches.rooms import home_channel, room
from bot.platform.client import Kwikslag
from bot.platform.requests.request import Request
from cogs.exercise import channels, lookup
from cogs.exercise.rooms import HALL, room_name
from engine.errors import Reason, require
from engine.exercise import learning
from engine.exercise.state import Exercise
from engine.sheets import Sheet


def spoils_in_public(bot: Kwikslag, source: Match[Exercise]) -> bool:
    """Return whether posting anything about this exercise's sheets would spoil another one."""
    others = [m for m in lookup.exercises(bot.manager, source.server) if m.state.occupants]
    # A lobby that is still empty will have its entrants in this very channel.
    others += channels.exercises_in(bot, source.server, home_channel(source))
    return any(other is not source and not _was_stopped_before(other, source) for other in others)


def require_no_spoiler(request: Request, source: Match[Exercise], *, public: bool = False) -> None:
    """Call this before showing anything that follows from an exercise's sheets."""
    if _spoils_for(request.manager, source, request.user):
        request.require_no_secret()
    require(not (public and spoils_in_public(request.bot, source)), Reason.WOULD_SPOIL)


def _spoils_for(manager: Manager, source: Match[Exercise], reader: int) -> bool:
    """Return whether `source` would spoil the reader's own exercise for them."""
    own = lookup.occupying(manager, source.server, reader)
    if own is None or own is source:
        return False
    if _was_stopped_before(own, source) and source.state.is_trainer(reader):
        return False
    # Whoever saw their own exercise revealed may look back once their present games are over.
    return not (_saw_reveal(source.state, reader) and own.state.finished)


def check_sheet(bot: Kwikslag, asker: Asker, sheet: Sheet) -> Sheet:
    """Return the sheet to show to someone who asks for the rules of other play."""
    if own := lookup.occupying(bot.manager, asker.server, asker.user):
        return _own_sheet_once_stopped(own, asker.user)
    # Whoever stands in an exercise's lobby or hall may yet enter it, or the next one.
    if not bot.manager.occupying(asker.server, asker.user):
        for match in lookup.exercises(bot.manager, asker.server):
            places = home_channel(match), room(match, HALL).channel
            there = any(channels.is_same_place(bot, place, asker.channel) for place in places)
            require(not (there and match.state.keeps_secret), Reason.NO_SHEET_NOW)
    return sheet


def _own_sheet_once_stopped(own: Match[Exercise], user: int) -> Sheet:
    """After a stop, whichever rules they ask for, they get those that they had."""
    require(own.state.over, Reason.IN_SOLO if own.state.solo else Reason.NO_SHEET_NOW)
    return learning.own_sheet(own.state, user)


def sheet_to_learn(manager: Manager, asker: Asker, match: Match[Exercise]) -> Sheet:
    """Return the sheet, but only in the table's thread, which is deleted after the learning."""
    own = lookup.occupying(manager, asker.server, asker.user)
    if own and (own.state.over or _spoils_for(manager, match, asker.user)):
        return _own_sheet_once_stopped(own, asker.user)
    sheet = learning.practice_sheet(match.state, asker.user)
    if not match.state.solo:
        thread = room(match, room_name(match.state.table_of(asker.user))).channel
        require(asker.channel == thread, Reason.NO_SHEET_NOW)
    return sheet


def _was_stopped_before(exercise: Match[Exercise], later: Match[Exercise]) -> bool:
    """A stopped exercise must not block the exercise that follows it."""
    return exercise.state.over and not later.state.solo and later.id > exercise.id


def _saw_reveal(exercise: Exercise, user: int) -> bool:
    return exercise.revealed and exercise.find(user) is not None


def may_read_report(request: Request, match: Match[Exercise]) -> bool:
    """Return whether the asker may have a report, and so its sheets, without taking over."""
    exercise, user = match.state, request.user
    if exercise.is_trainer(user):
        return True
    outsider = not exercise.find(user) and not exercise.has_forgotten(user)
    is_shared = exercise.revealed or (exercise.closed and outsider)
    return request.interaction.permissions.manage_events and is_shared
