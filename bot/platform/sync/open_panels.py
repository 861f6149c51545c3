"""The open private panels are kept here, with the tokens that can still edit them.

Tokens are secrets and live for 15 minutes, so they are never stored.
"""

import logging
import time
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

import discord

from bot.platform.client import Kwikslag
from bot.platform.errors import describe, is_gone, is_retryable
from bot.platform.message import Screen
from bot.platform.reply import Reply
from bot.wording.language import Language
from engine.match import MatchState

log = logging.getLogger(__name__)

TOKEN_SECONDS = 15 * 60 - 10
# A message that must not stay as it is gets its last edit this long after its click.
LAST_EDIT_SECONDS = TOKEN_SECONDS - 20
# A panel that took longer than this to change has cost its player part of their turn.
LATE_SECONDS = 3
RECENT_SECONDS = 5 * 60


class PanelKey(NamedTuple):
    """Beside a player's panel, a match's owner may have a `control` panel."""

    server: int
    user: int
    control: bool = False


@dataclass(frozen=True)
class Focus:
    """A focus is what a panel shows in place of its usual screen. A kind may add fields.

    `rules` are a sheet, or the reason why a card won.
    """

    rules: Screen | None = None

    def after_press(self) -> "Focus":
        """Return what is left of the focus when a button on the panel names none."""
        return Focus()


@dataclass(slots=True)
class Panel:
    """A panel is one private message that the bot keeps up to date.

    `answered_with` is the state that the answer to its click shows, until that has arrived. A
    `warning` stands above all else on it. `deal` is its kind's `deal_number` when its message was
    sent or last pressed. A control panel's `note` says what the click did.
    """

    match_id: int
    channel: int
    language: Language
    expires: float
    click_id: int
    warning: str
    focus: Focus
    answered_with: MatchState | None
    deal: int
    note: str = ""
    reply: Reply | None = None
    shown: Screen | None = None
    extend_turn_until: float = 0
    expiring: bool = False

    @property
    def message(self) -> int | None:
        return self.reply.message if self.reply else None

    @property
    def age(self) -> float:
        return time.monotonic() - (self.expires - TOKEN_SECONDS)


class OpenPanels:
    """A person has one live panel in a server: the one that they last opened or clicked."""

    def __init__(self, bot: Kwikslag) -> None:
        self._bot = bot
        self._open: dict[PanelKey, Panel] = {}
        self._answering: Counter[PanelKey] = Counter()
        # Two changes that were under way at once may have landed in either order.
        self._overlapped: set[PanelKey] = set()

    def get(self, key: PanelKey, match_id: int) -> Panel | None:
        panel = self._open.get(key)
        if panel and panel.match_id == match_id and time.monotonic() < panel.expires:
            return panel
        return None

    def drop(self, key: PanelKey, message: int | None = None) -> None:
        """Forget a panel; with `message`, only if that is the one it is in."""
        if key in self._open and message in (None, self._open[key].message):
            del self._open[key]

    def drop_in(self, channels: Container[int | None]) -> None:
        """A private message goes with its channel."""
        self._open = {key: p for key, p in self._open.items() if p.channel not in channels}

    def has_panel(self, key: PanelKey, match_id: int) -> bool:
        return self.busy(key) or self.get(key, match_id) is not None

    def is_recent(self, key: PanelKey, match_id: int) -> bool:
        """Return whether the panel's user can be taken to be still looking at it."""
        panel = self.get(key, match_id)
        return panel is not None and panel.age < RECENT_SECONDS

    def should_extend_turn(self, key: PanelKey) -> bool:
        panel = self._open.get(key)
        return panel is not None and time.monotonic() < min(panel.extend_turn_until, panel.expires)

    def busy(self, key: PanelKey) -> bool:
        return key in self._answering

    @contextmanager
    def answering(self, key: PanelKey) -> Iterator[None]:
        """While a click is being answered with a panel, no edit of that panel is begun."""
        if self.busy(key):
            self._overlapped.add(key)
        self._answering[key] += 1
        try:
            yield
        finally:
            self._answering[key] -= 1
            if not self._answering[key]:
                del self._answering[key]
                if key in self._overlapped:
                    self._overlapped.remove(key)
                    self.invalidate(key)

    def add(self, key: PanelKey, panel: Panel) -> None:
        """The token of a panel that was just sent takes over."""
        self._open.pop(key, None)
        # Panels stand in order of age, so the expired ones are at the front.
        for expired in list(
            takewhile(lambda k: self._open[k].expires < time.monotonic(), self._open)
        ):
            del self._open[expired]
        self._open[key] = panel

    async def edit(self, key: PanelKey, panel: Panel, screen: Screen) -> None:
        """Bring a panel up to date, or drop it if it can no longer be edited."""
        if screen == panel.shown or panel.reply is None:
            return
        started, extend_turn_until = time.monotonic(), panel.extend_turn_until
        panel.shown, panel.extend_turn_until = None, panel.expires
        try:
            await panel.reply.edit(screen)
        except discord.HTTPException as error:
            if is_retryable(error):
                raise
            if not is_gone(error):
                log.warning("Discord refused a panel in server %s: %s", key.server, describe(error))
            if self._open.get(key) is panel:
                del self._open[key]
            return
        panel.shown = screen
        late = extend_turn_until == panel.expires or time.monotonic() > started + LATE_SECONDS
        turn_ends = time.monotonic() + self._bot.settings.turn_seconds
        panel.extend_turn_until = turn_ends if late else extend_turn_until
        self.invalidate_if_pressed(key, panel)

    def invalidate_if_pressed(self, key: PanelKey, panel: Panel | None) -> None:
        """An edit that began while this was the panel may have drawn over a press's answer."""
        if self.busy(key):
            self._overlapped.add(key)
        elif self._open.get(key) is not panel:
            self.invalidate(key)

    def move(self, key: PanelKey, reply: Reply, shown: Screen) -> None:
        """The panel goes on in another message of the same token."""
        self._open[key] = replace(self._open[key], reply=reply, shown=shown)

    def invalidate(self, key: PanelKey) -> None:
        if key in self._open:
            self._open[key].shown = None
