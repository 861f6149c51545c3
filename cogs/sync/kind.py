"""The interface through which all shared code reaches a kind of play."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, cast

import discord

from bot.matches.policy import Policy
from bot.matches.records import Asker, Match
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.message import Screen
from bot.wording.language import Language
from cogs.sync.tokens import Panel, PanelKey
from engine.refusals import Reason
from engine.sheets import Sheet

if TYPE_CHECKING:
    from cogs.sync.coordinator import Sync


class Kind(Policy, ABC):
    """A kind overrides the answers that do not suit it."""

    # The refusal for someone who presses a button that is meant for a match's owners.
    not_owner = Reason.NOT_HOST

    def __init__(self, bot: Kwikslag, sync: "Sync") -> None:
        self.bot = bot
        self.sync = sync
        self.manager = bot.manager

    def reaches(self, match: Match) -> bool:
        return self.sync.reaches(match)

    @abstractmethod
    def draw_panel(self, fmt: Formatter, match: Match, key: PanelKey, panel: Panel) -> Screen:
        """One person's private panel, as the match now is."""

    def warning(self, _: Language, match: Match, click: discord.Interaction) -> str:
        """What a player's panel says on top about the permissions where they clicked."""
        return ""

    def deal_number(self, match: Match) -> int:
        """When this changes, a player's new hand is also sent to the foot of the channel."""
        return 0

    def vet_sheet(self, asker: Asker, sheet: Sheet) -> Sheet:
        """Every kind is asked before an open sheet is shown. It may refuse, or give another."""
        return sheet

    def match_in_channel(self, asker: Asker) -> Match | None:
        """The match that `/hand` and `/rules` mean, if the asker plays in none."""
        return None

    async def just_played(self, asker: Asker, interaction: int) -> Match | None:
        """The finished match that `/hand` brings back, if nothing else is meant."""
        return None


def kind_of(bot: Kwikslag, match: Match) -> Kind:
    return cast(Kind, bot.manager.policy(match))
