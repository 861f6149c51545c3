"""The interface through which all shared code reaches a kind of play."""

from typing import TYPE_CHECKING

from bot.matches.policy import Policy
from bot.matches.records import Asker, Match
from bot.platform.client import Kwikslag
from engine.refusals import Reason
from engine.sheets import Sheet

if TYPE_CHECKING:
    from cogs.sync.coordinator import Sync


class Kind(Policy):
    """A kind overrides the answers that do not suit it."""

    # The refusal for someone who presses a button that is meant for a match's owners.
    not_owner = Reason.NOT_HOST

    def __init__(self, bot: Kwikslag, sync: "Sync") -> None:
        self.bot = bot
        self.sync = sync
        self.manager = bot.manager

    def reaches(self, match: Match) -> bool:
        return self.sync.reaches(match)

    def vet_sheet(self, asker: Asker, sheet: Sheet) -> Sheet:
        """Every kind is asked before an open sheet is shown. It may refuse, or give another."""
        return sheet

    def match_in_channel(self, asker: Asker) -> Match | None:
        """The match that `/hand` and `/rules` mean, if the asker plays in none."""
        return None

    async def just_played(self, asker: Asker, interaction: int) -> Match | None:
        """The finished match that `/hand` brings back, if nothing else is meant."""
        return None
