"""Servers share the slots of Discord's global rate limit fairly."""

import asyncio
from collections import deque


class Slots:
    """Servers that wait take turns, so one with a long queue delays another by one slot at most."""

    def __init__(self, count: int) -> None:
        self._free = count
        self._waiting: dict[int, deque[asyncio.Future[None]]] = {}

    async def acquire(self, server: int) -> None:
        if self._free:
            self._free -= 1
            return
        granted = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(server, deque()).append(granted)
        try:
            await granted
        except asyncio.CancelledError:
            if not granted.cancelled():
                self.release()
            raise

    def release(self) -> None:
        while self._waiting:
            server = next(iter(self._waiting))
            queue = self._waiting.pop(server)
            granted = queue.popleft()
            if queue:
                self._waiting[server] = queue
            if not granted.cancelled():
                granted.set_result(None)
                return
        self._free += 1
