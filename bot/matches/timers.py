"""Every timer goes through here, so that a match's clock runs only while its people can play."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from contextvars import copy_context
from math import inf
from typing import TYPE_CHECKING, Protocol

from bot.matches.clock import LONG_BREAK_SECONDS
from bot.matches.computer_moves import timed_action
from bot.matches.records import Match
from bot.tasks import Tasks
from engine import actions
from engine.errors import UserError

if TYPE_CHECKING:
    from bot.matches.manager import Manager

log = logging.getLogger(__name__)

RETRY_SECONDS = 3
TIMER_TRIES = 3


class Gateway(Protocol):
    @property
    def knows_time(self) -> bool:
        """Return whether Discord has told the time yet."""

    def time(self) -> float:
        """Return the time of day."""

    def is_connected(self, server: int) -> bool:
        """Return whether the time is known and, as far as is known, the server's clicks arrive."""

    async def check_alive(self, server: int) -> None:
        """Find out whether the server's clicks can still arrive."""


class Timers:
    """Each live match has one timer. While its clock stands still, that timer restarts it."""

    def __init__(self, manager: "Manager", gateway: Gateway) -> None:
        self._manager = manager
        self._gateway = gateway
        self._handles: dict[int, asyncio.TimerHandle] = {}
        self._tasks = Tasks()
        self._context = copy_context()
        self._closed = False
        # These hold the IDs of matches.
        self._restarting: set[int] = set()
        self._unverified: set[int] = set()
        self._unreachable: dict[int, Match] = {}

    def add_loaded(self, match: Match) -> None:
        if not match.state.over:
            self._unverified.add(match.id)

    def drop(self, match: Match) -> None:
        self._cancel(match)
        self._unreachable.pop(match.id, None)
        self._unverified.discard(match.id)
        match.clock.stop(self._gateway.time())

    def now(self, match: Match) -> float:
        was_running = match.clock.running
        reading = match.clock.read(self._gateway.time())
        if was_running and not match.clock.running:
            self._fire_now(match)
        return reading

    def is_after_long_break(self, match: Match) -> bool:
        """Return whether a long break has passed and has yet to be applied to the match."""
        self.now(match)
        return (
            not match.clock.running
            and self._gateway.knows_time
            and match.clock.seconds_lost(self._gateway.time()) > LONG_BREAK_SECONDS
            and match.state.under_way
        )

    async def reset_break(self, match: Match) -> None:
        """Count a stopped clock's break from now."""
        clock = match.clock
        if not clock.running:
            behind = self._gateway.time() - clock.reading
            await self._manager.store.save_clock(match.id, clock.reading, behind)
            clock.saved, clock.behind = clock.reading, behind

    def may_draw(self, match: Match) -> bool:
        """Return whether the match's state can be trusted to be what Discord should show."""
        return (
            self._gateway.is_connected(match.server)
            and match.id not in self._unverified
            and not self.is_after_long_break(match)
        )

    def update_clocks(self, matches: Iterable[Match], *, rewind: float = 0) -> None:
        """Stop or restart these matches' clocks, by whether they can now be played."""
        for match in matches:
            connected = self._gateway.is_connected(match.server)
            if not (connected and self._is_reachable(match)):
                match.clock.stop(self._gateway.time(), rewind=rewind)
            if connected and not match.clock.running:
                self._fire_now(match)

    def retry_unreachable(self, server: int) -> None:
        """Restart the clocks in this server whose people can be reached again."""
        waiting = (match for match in self._unreachable.values() if match.server == server)
        self.update_clocks([match for match in waiting if self._is_reachable(match)])

    def note_saved(self, match: Match, *, new: bool) -> None:
        if new and self._gateway.is_connected(match.server):
            match.clock.start()
        if match.clock.running:
            self._schedule(match)
        elif match.id not in self._unreachable:
            self.update_clocks([match])

    def note_unsaved(self, match: Match) -> None:
        """Nothing can be played while nothing can be saved. The next press or timer tries again."""
        match.clock.stop(self._gateway.time(), rewind=inf)

    def stop(self) -> None:
        """Stop every clock for good, as the bot shuts down."""
        self._closed = True
        for match in self._manager.live():
            self._cancel(match)
            match.clock.stop(self._gateway.time())

    async def close(self) -> None:
        # A simulated Discord keeps its time in the bot's context, and closes the bot from outside.
        self._context.run(self.stop)
        await self._tasks.close()

    def _is_reachable(self, match: Match) -> bool:
        return match.state.over or self._manager.policy(match).is_reachable(match)

    def _schedule(self, match: Match) -> None:
        now = self.now(match)
        if appointment := self._manager.policy(match).appointment(match):
            due: float | None = now + appointment.seconds
        else:
            due = actions.due(match.state, self._manager.timing)
        match.clock.due = due
        if due is None:
            self._cancel(match)
        else:
            self._fire_in(match, due - now)

    def _cancel(self, match: Match) -> None:
        if handle := self._handles.pop(match.id, None):
            handle.cancel()

    def _fire_in(self, match: Match, seconds: float) -> None:
        self._cancel(match)
        if not self._closed:
            loop = asyncio.get_running_loop()
            self._handles[match.id] = loop.call_later(seconds, self._fire_now, match)

    def _fire_now(self, match: Match) -> None:
        if not self._closed:
            self._tasks.spawn(self._fire(match))

    async def _fire(self, match: Match) -> None:
        if not self._manager.is_live(match):
            return
        try:
            if match.clock.running:
                await self._gateway.check_alive(match.server)
                self.now(match)
                if not (self._gateway.is_connected(match.server) and self._is_reachable(match)):
                    # It is not known since when, so the clock goes back to the last change.
                    match.clock.stop(self._gateway.time(), rewind=inf)
            await (self._act(match) if match.clock.running else self._restart(match))
        except UserError:
            self._fire_in(match, RETRY_SECONDS)
        except Exception:
            log.exception("A timer of %s failed", match)
            await self._handle_failure(match)

    async def _act(self, match: Match) -> None:
        manager = self._manager
        if appointment := manager.policy(match).appointment(match):
            if appointment.prepare:
                await appointment.prepare()
            action = appointment.action
        else:
            action = await timed_action(match.state, manager.step(match))
        if match.clock.running:
            await manager.act(match.server, match.id, action)
        match.failures = 0
        # A timer may fire slightly early, in which case nothing has happened yet.
        if match.clock.running:
            self._schedule(match)

    async def _restart(self, match: Match) -> None:
        if match.id in self._restarting or not self._gateway.is_connected(match.server):
            return
        self._restarting.add(match.id)
        try:
            if match.id in self._unverified:
                await self._manager.policy(match).check_loaded(match)
                self._unverified.discard(match.id)
            if self.is_after_long_break(match):
                # The manager applies the break before any action.
                await self._manager.act(match.server, match.id, actions.wait)
            if self._is_reachable(match):
                await self._start(match)
            else:
                await self._wait_until_reachable(match)
            if self._manager.listener:
                self._manager.listener.resume(match)
        finally:
            self._restarting.discard(match.id)

    async def _start(self, match: Match) -> None:
        await self.reset_break(match)
        self._unreachable.pop(match.id, None)
        if (
            self._gateway.is_connected(match.server)
            and self._manager.is_live(match)
            and not self._closed
        ):
            match.clock.start()
            self._schedule(match)

    async def _wait_until_reachable(self, match: Match) -> None:
        """Set a time limit, since the match must in the end free its players and its channel."""
        self._unreachable[match.id] = match
        policy, time_of_day = self._manager.policy(match), self._gateway.time()
        if match.state.under_way:
            self._fire_in(match, LONG_BREAK_SECONDS - match.clock.seconds_lost(time_of_day) + 1)
        elif (appointment := policy.appointment(match)) is None or appointment.latest is None:
            return
        elif time_of_day <= appointment.latest:
            self._fire_in(match, appointment.latest - time_of_day + 1)
        else:
            await self._manager.act(match.server, match.id, appointment.action)
            postponed = policy.appointment(match)
            self._fire_in(match, postponed.seconds if postponed else 0)

    async def _handle_failure(self, match: Match) -> None:
        """The saved state is still good: try again, then end the match with its results kept."""
        match.failures += 1
        if match.failures < TIMER_TRIES:
            self._fire_in(match, RETRY_SECONDS)
            return
        try:
            await self._manager.act(match.server, match.id, actions.abort, apply_break_first=False)
        except Exception:
            log.exception("Set aside %s: it cannot even be ended", match)
            with suppress(UserError):
                await self._manager.set_aside(match)
