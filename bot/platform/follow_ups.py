"""A follow-up is a further message sent by a token. A channel may take only 30 a minute."""

import time
from collections import deque
from copy import copy
from weakref import WeakValueDictionary

from discord.webhook.async_ import async_context

from bot.platform.message import Screen
from bot.platform.reply import Reply, Token

WINDOW_SECONDS = 60
# Follow-ups that nobody asked for stop at this many, which leaves the rest for answers.
MAX_UNPROMPTED = 20


class FollowUps:
    def __init__(self) -> None:
        # When and in which channel each was sent, oldest first.
        self._recent: deque[tuple[float, int]] = deque()

    def can_send_unprompted(self, channel: int) -> bool:
        self._drop_old()
        return sum(sent_in == channel for _, sent_in in self._recent) < MAX_UNPROMPTED

    async def send(self, token: Token, screen: Screen, *, public: bool = False) -> Reply:
        self._drop_old()
        self._recent.append((time.monotonic(), token.channel))
        # discord.py has one lock for each token. Under it, a follow-up that waits out the
        # channel's limit would hold up every edit of its player's panel.
        adapter = copy(async_context.get())
        adapter._locks = WeakValueDictionary()
        usual = async_context.set(adapter)
        try:
            sent = await token.webhook.send(wait=True, ephemeral=not public, **screen.to_send())
        finally:
            async_context.reset(usual)
        return Reply(token, sent.id, followup=True)

    def _drop_old(self) -> None:
        oldest = time.monotonic() - WINDOW_SECONDS
        while self._recent and self._recent[0][0] <= oldest:
            self._recent.popleft()
