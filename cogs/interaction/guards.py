"""Who may press a button."""

from enum import Enum, auto

from bot.matches.records import Match
from cogs.interaction.request import Request
from engine.refusals import Reason, require


class Who(Enum):
    TRAINER = auto()
    # Discord shows `/tournament` only to holders of Manage Events, so they count as moderators.
    TRAINER_OR_MODERATOR = auto()
    # Whether it is their seat, their turn or their table is then for the engine to say.
    ANYONE = auto()


def admits(who: Who, request: Request, match: Match) -> bool:
    if who is Who.ANYONE or match.tournament.is_trainer(request.user):
        return True
    moderator = request.moderator or request.interaction.permissions.manage_events
    return who is Who.TRAINER_OR_MODERATOR and moderator


def guard(who: Who, request: Request, match: Match) -> None:
    reason = Reason.NOT_TOURNAMENT_HOST if match.style.runs_itself else Reason.NOT_TRAINER
    require(admits(who, request, match), reason)
