"""A match is reachable while its people can be shown what happens. If not, its clock stops."""

import discord

from bot.matches.records import Match
from bot.platform.client import Kwikslag
from bot.platform.sync.jobs import Jobs
from bot.platform.sync.open_panels import OpenPanels, Panel, PanelKey
from bot.platform.sync.wanted import PUBLIC_JOBS

# After a press, play goes on for a turn and this much longer, so that computers can move too.
MARGIN_SECONDS = 45


class Reachability:
    def __init__(self, bot: Kwikslag, jobs: Jobs, panels: OpenPanels) -> None:
        self._bot = bot
        self._jobs = jobs
        self._panels = panels
        # For each match whose channel is hidden from the bot, the last press before that.
        self._last_press: dict[int, int] = {}

    def forget(self, match: Match) -> None:
        self._last_press.pop(match.id, None)

    def is_reachable(self, match: Match, played_in: int | None) -> bool:
        channel = cached_channel(self._bot, match.server, played_in)
        if channel and not channel.permissions_for(channel.guild.me).view_channel:
            return self._has_been_pressed(match)
        self.forget(match)
        failing = self._jobs.failing(match)
        if not (failing or match.discord_errors):
            return True
        panels = len(self._open_panels(match))
        stuck = sum(name[0] == "panel" for name in failing)
        public = any(name[0] in PUBLIC_JOBS for name in (*failing, *match.discord_errors))
        if public and (stuck or not panels):
            return False
        return 2 * stuck <= panels

    def _has_been_pressed(self, match: Match) -> bool:
        """Panels work without the channel, so whoever presses theirs shows that they can play."""
        panels = self._open_panels(match)
        latest = max((panel.click_id for panel in panels), default=0)
        before = self._last_press.setdefault(match.id, latest)
        lately = self._bot.settings.turn_seconds + MARGIN_SECONDS
        return any(panel.click_id > before and panel.age < lately for panel in panels)

    def _open_panels(self, match: Match) -> list[Panel]:
        keys = (PanelKey(match.server, user) for user in match.state.names)
        return [panel for key in keys if (panel := self._panels.get(key, match.id))]


def cached_channel(
    bot: Kwikslag, server: int, channel: int | None
) -> discord.abc.GuildChannel | discord.Thread | None:
    """Return None if discord.py has not cached the channel or, for a thread, its parent."""
    guild = bot.get_guild(server)
    found = guild.get_channel_or_thread(channel or 0) if guild else None
    return None if isinstance(found, discord.Thread) and not found.parent else found
