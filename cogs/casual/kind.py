"""A casual game, as the shared code meets it."""

import discord

from bot.matches.records import Asker, Match
from bot.platform import permissions
from bot.platform.formatter import Formatter
from bot.platform.message import Screen
from bot.wording.language import Language
from cogs.casual import lookup
from cogs.casual.panel import draw
from cogs.sync.kind import Kind
from cogs.sync.rejections import with_advice
from cogs.sync.tokens import Panel, PanelKey
from engine.refusals import Reason, require


class CasualKind(Kind):
    def require_room(self, match: Match) -> None:
        require(not lookup.game_in(self.manager, match.server, match.channel), Reason.CHANNEL_TAKEN)

    def match_in_channel(self, asker: Asker) -> Match | None:
        return lookup.game_in(self.manager, asker.server, asker.channel)

    def draw_panel(self, fmt: Formatter, match: Match, key: PanelKey, panel: Panel) -> Screen:
        return with_advice(fmt._, match, draw(fmt, match.casual_table, key.user, panel.focus.rules))

    def warning(self, _: Language, match: Match, click: discord.Interaction) -> str:
        missing = permissions.missing_to_post(click)
        at_table = click.channel_id == match.channel
        return "⚠️ " + permissions.ask_for(_, missing) if at_table and missing.value else ""
