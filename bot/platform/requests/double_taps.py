"""A move changes the buttons under a finger, so the second half of a double tap plays no card."""

from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

import discord

DOUBLE_TAP_PACES = 0.5


class _Move(NamedTuple):
    until: datetime
    version: int


class DoubleTaps:
    """Presses are timed by when Discord took them, however long they were on their way."""

    def __init__(self, pace: float) -> None:
        self._window = timedelta(seconds=DOUBLE_TAP_PACES * pace)
        # Each user's last move, oldest first.
        self._last: dict[int, _Move] = {}

    def is_second(self, press: discord.Interaction, version: int) -> bool:
        """`version` is the one on the button. A later one is due to someone else's move."""
        last = self._last.get(press.user.id)
        return last is not None and press.created_at < last.until and version <= last.version

    def note_move(self, press: discord.Interaction, version: int) -> None:
        """This press has brought the table to this version."""
        if not self._window:
            return
        now = press.created_at
        self._last.pop(press.user.id, None)
        for user in list(takewhile(lambda user: self._last[user].until <= now, self._last)):
            del self._last[user]
        self._last[press.user.id] = _Move(now + self._window, version)
