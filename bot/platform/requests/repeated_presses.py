"""A button that is pressed twice in a row does its work once, and so gets one answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile

import discord


@dataclass(slots=True)
class _Press:
    button: str
    until: datetime
    answered: bool = False


class RepeatedPresses:
    def __init__(self, pace: float) -> None:
        self._window = timedelta(seconds=pace)
        # Each user's last press, oldest first.
        self._last: dict[int, _Press] = {}

    @contextmanager
    def handling(self, interaction: discord.Interaction, button: str) -> Iterator[bool]:
        """Yield whether this repeats a press that was just made, or is still being answered."""
        user, now = interaction.user.id, interaction.created_at
        last = self._last.get(user)
        if last and last.button == button and (now < last.until or not last.answered):
            yield True
            return
        self._last.pop(user, None)
        for earlier in list(takewhile(lambda other: self._last[other].until < now, self._last)):
            if self._last[earlier].answered:
                del self._last[earlier]
        press = self._last[user] = _Press(button, now + self._window)
        try:
            yield False
        finally:
            press.answered = True
