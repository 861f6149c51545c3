"""Who may press a button."""

from enum import Enum, auto

from bot.matches.records import Match
from bot.platform.requests.request import Request
from engine.errors import require


class Who(Enum):
    # A match's owners are its host or its trainers.
    OWNER = auto()
    # Discord shows `/tournament` only to holders of Manage Events, so they count as moderators.
    OWNER_OR_MODERATOR = auto()
    # Whether it is their seat, their turn or their table is then for the engine to say.
    ANYONE = auto()


def is_allowed(who: Who, request: Request, match: Match) -> bool:
    if who is Who.ANYONE or request.user in match.state.owners:
        return True
    moderator = request.moderator or request.interaction.permissions.manage_events
    return who is Who.OWNER_OR_MODERATOR and moderator


def require_allowed(who: Who, request: Request, match: Match) -> None:
    require(is_allowed(who, request, match), request.sync.kind_of(match).not_owner)
