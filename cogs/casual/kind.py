"""A casual game, as the shared code meets it."""

from bot.matches.records import Asker, Match
from cogs.casual import lookup
from cogs.sync.kind import Kind
from engine.refusals import Reason, require


class CasualKind(Kind):
    def require_room(self, match: Match) -> None:
        require(not lookup.game_in(self.manager, match.server, match.channel), Reason.CHANNEL_TAKEN)

    def match_in_channel(self, asker: Asker) -> Match | None:
        return lookup.game_in(self.manager, asker.server, asker.channel)
