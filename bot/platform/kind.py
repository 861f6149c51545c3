"""All shared code calls a kind of play through this interface."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, cast

import discord

from bot.matches.policy import Policy
from bot.matches.records import Asker, Match
from bot.matches.rooms import HOME, home_channel
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.message import Screen
from bot.platform.sync.open_panels import Panel, PanelKey
from bot.platform.sync.wanted import Wanted
from bot.wording.language import Language
from engine import kinds
from engine.errors import Reason
from engine.events import News
from engine.match import MatchState
from engine.sheets import Sheet
from engine.table.state import Table

if TYPE_CHECKING:
    from bot.platform.sync.coordinator import Sync


S = TypeVar("S", bound=MatchState)


class Kind(Policy[S], ABC):
    """A kind overrides the answers that do not suit it."""

    state: type[S]
    # The error for someone who presses a button that is meant for a match's owners.
    not_owner = Reason.NOT_HOST
    # Whether its panels change without a press, and so must be kept up to date.
    live_panels = True

    def __init__(self, bot: Kwikslag, sync: "Sync") -> None:
        self.bot = bot
        self.sync = sync
        self.manager = bot.manager

    def is_reachable(self, match: Match[S]) -> bool:
        return self.sync.reachability.is_reachable(match, home_channel(match))

    @abstractmethod
    def wanted(self, match: Match[S]) -> Iterable[Wanted]:
        """Return all that should exist in public, for the match as it now is."""

    def progress(self, state: S) -> object:
        """Return what screens show beside their table. When it changes, all are drawn at once."""
        return None

    def note_change(self, match: Match[S], before: S | None) -> None:
        """Redraw or drop any private messages that a change affects beyond its tables."""

    def note_resumed(self, match: Match[S]) -> None:
        """The bot is back, and may have missed what Discord reported meanwhile."""

    async def draw_news(self, fmt: Formatter, match: Match[S], news: News) -> list[Screen]:
        """Return the messages for one item of news, or none if it went out of date as it waited."""
        return []

    def room_for(self, match: Match[S], news: News) -> str:
        return HOME

    def note_posted(self, match: Match[S], screen: Screen, message: int) -> bool:
        """Return whether the kind has noted the message in its room, which is then saved."""
        return False

    def tables_to_mention(self, match: Match[S]) -> Sequence[Table]:
        """The late players of these tables are mentioned together. Others are reminded by news."""
        return ()

    async def lose_room(self, match: Match[S], name: str) -> None:
        """React to someone having deleted this room, or locked its thread."""

    def draw_panel(self, fmt: Formatter, match: Match[S], key: PanelKey, panel: Panel) -> Screen:
        """Draw one person's private panel, as the match now is. Only `live_panels` need this."""
        raise NotImplementedError

    def warning(self, _: Language, match: Match[S], click: discord.Interaction) -> str:
        """Return what a player's panel says on top about the permissions where they clicked."""
        return ""

    def deal_number(self, match: Match[S]) -> int:
        """When this changes, a player's new hand is also sent to the foot of the channel."""
        return 0

    def check_sheet(self, asker: Asker, sheet: Sheet) -> Sheet:
        """Every kind is asked before an open sheet is shown. It may refuse, or give another."""
        return sheet

    def result_of(self, fmt: Formatter, match: Match[S], user: int) -> str:
        """Return a line on how a person did, if the match is over and belongs in a profile."""
        return ""

    def event_name(self, _: Language, name: str) -> str:
        """Return what the league calls its match of this name. Only kinds of event need this."""
        raise NotImplementedError

    async def before_erasing(self, user: int) -> None:
        """Undo on Discord what could not be undone once this person is erased."""

    def match_to_remove_from(self, asker: Asker, user: int) -> Match | None:
        """Return the match that `/table remove` means, if the user is at no casual table here."""
        return None

    def match_in_channel(self, asker: Asker) -> Match | None:
        """Return the match that `/hand` and `/rules` mean, if the asker plays in none."""
        return None

    async def just_played(self, asker: Asker, interaction: int) -> Match | None:
        """Return the match that `/hand` brings back, if nothing else is meant."""
        return None


def kind_of(bot: Kwikslag, match: Match) -> Kind[Any]:
    return cast(Kind[Any], bot.manager.policy(match))


def kind_named(bot: Kwikslag, name: str) -> Kind[Any]:
    """The name is the one that the database stores."""
    return cast(Kind[Any], bot.manager.policies[kinds.BY_NAME[name].state])


def all_kinds(bot: Kwikslag) -> list[Kind[Any]]:
    return cast(list[Kind[Any]], list(bot.manager.policies.values()))
