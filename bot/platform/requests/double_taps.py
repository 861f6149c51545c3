"""A move changes the buttons under a finger, so the second half of a double tap is dropped."""

from datetime import datetime, timedelta
from itertools import takewhile

import discord

DOUBLE_TAP_PACES = 0.5


class DoubleTaps:
    """Presses are timed by when Discord took them, however long they were on their way."""

    def __init__(self, pace: float) -> None:
        self._window = timedelta(seconds=DOUBLE_TAP_PACES * pace)
        # By user, oldest first.
        self._until: dict[int, datetime] = {}

    def is_second(self, press: discord.Interaction) -> bool:
        until = self._until.get(press.user.id)
        return until is not None and press.created_at < until

    def begin(self, press: discord.Interaction) -> None:
        """Call this before the move, since the second press may arrive while it is being saved."""
        if not self._window:
            return
        now = press.created_at
        for user in list(takewhile(lambda user: self._until[user] <= now, self._until)):
            del self._until[user]
        self.cancel(press)
        self._until[press.user.id] = now + self._window

    def cancel(self, press: discord.Interaction) -> None:
        self._until.pop(press.user.id, None)
