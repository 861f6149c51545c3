"""Whether a match's people can be shown what happens in it. If not, its clock stands still."""

import discord

from bot.matches.records import Match
from bot.matches.rooms import HALL, home_channel, room
from bot.platform import permissions
from bot.platform.client import Kwikslag
from bot.platform.publisher import Publisher
from cogs.card_night.schedule import is_waiting
from cogs.sync.held_jobs import awaits_trainer
from cogs.sync.tokens import OpenPanels, Panel, PanelKey

# The kinds of job that tell a whole channel something.
PUBLIC_JOBS = ("board", "news", "messages", "summons")
# After a press, play goes on for a turn and this much longer, so that computers can move too.
MARGIN_SECONDS = 45


class Reach:
    def __init__(self, bot: Kwikslag, publisher: Publisher, panels: OpenPanels) -> None:
        self._bot = bot
        self._publisher = publisher
        self._panels = panels
        # For each match whose channel is hidden from the bot, the last press before that.
        self._last_press: dict[int, int] = {}
        self._locked: set[int] = set()

    def note_lock(self, match: Match, *, locked: bool) -> None:
        """For a lobby in an archived thread, of which discord.py keeps nothing."""
        (self._locked.add if locked else self._locked.discard)(match.id)

    def forget(self, match: Match) -> None:
        self._locked.discard(match.id)
        self._last_press.pop(match.id, None)

    def reaches(self, match: Match) -> bool:
        if match.state.over or not match.style.public or awaits_trainer(match):
            return True
        if is_waiting(match.state):
            return self._can_call_players(match)
        if not self._sees_channel(match):
            return self._has_been_pressed(match)
        self.forget(match)
        failing = self._publisher.failing(match)
        if not (failing or match.rejections):
            return True
        panels = len(self._open_panels(match))
        stuck = sum(name[0] == "panel" for name in failing)
        public = any(name[0] in PUBLIC_JOBS for name in (*failing, *match.rejections))
        if public and (stuck or not panels):
            return False
        return 2 * stuck <= panels

    def _can_call_players(self, match: Match) -> bool:
        """A card night that started unannounced would be called off for want of players."""
        channel = self._channel(match)
        if channel is None:
            return not (match.rejections or match.id in self._locked)
        if isinstance(channel, discord.Thread) and channel.locked:
            return False
        needed = permissions.to_post(in_thread=isinstance(channel, discord.Thread))
        return not permissions.missing(needed, channel.permissions_for(channel.guild.me)).value

    def _sees_channel(self, match: Match) -> bool:
        channel = self._channel(match)
        return channel is None or channel.permissions_for(channel.guild.me).view_channel

    def _channel(self, match: Match) -> discord.abc.GuildChannel | discord.Thread | None:
        """Where it is played, or None if discord.py does not hold that channel."""
        guild = self._bot.get_guild(match.server)
        hall = room(match, HALL).channel if match.style.has_hall else None
        channel = guild.get_channel_or_thread(hall or home_channel(match) or 0) if guild else None
        return None if isinstance(channel, discord.Thread) and not channel.parent else channel

    def _has_been_pressed(self, match: Match) -> bool:
        """Panels work without the channel, so whoever presses theirs shows that they can play."""
        panels = self._open_panels(match)
        latest = max((panel.serial for panel in panels), default=0)
        before = self._last_press.setdefault(match.id, latest)
        lately = self._bot.settings.turn_seconds + MARGIN_SECONDS
        return any(panel.serial > before and panel.age < lately for panel in panels)

    def _open_panels(self, match: Match) -> list[Panel]:
        keys = (PanelKey(match.server, user) for user in match.state.names)
        return [panel for key in keys if (panel := self._panels.get(key, match.id))]
