"""Runs the games: apply, save, then publish. It knows nothing of Discord."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Protocol

from bot.matches.clock import Timers, wall_time
from bot.matches.records import Game, Post, Server
from bot.settings import Settings
from bot.storage.servers import Servers
from bot.storage.store import Store
from engine import actions as engine
from engine.actions import Action, State
from engine.computer import search
from engine.events import Event, News, SetEnded
from engine.refusals import Reason, Refusal, require
from engine.step import Step
from engine.table import timeouts
from engine.table.state import Table
from engine.table.views import seat_view

log = logging.getLogger(__name__)

MAX_TABLES = 50
RETRY_SECONDS = 3
# With this many actions under way at once, they are waiting for each other.
BACKLOG = 4
TIMER_TRIES = 3


class Audience(Protocol):
    def publish(self, game: Game, before: State | None) -> None:
        """Take note of a saved change. It is called under a lock, so it only schedules work."""

    def excuses(self, server: int, user: int) -> bool:
        """Whether this player's screen has been behind, so that they could not know their turn."""


class Manager:
    """A server's games share one lock, since its rules on seats and channels span them."""

    def __init__(self, settings: Settings, store: Store, last_alive: float) -> None:
        self.store = store
        self.servers = Servers(store.database)
        self.timers = Timers(last_alive, self._ring)
        self.audience: Audience | None = None
        self._timing = settings.timing
        self._seeds = secrets.SystemRandom() if settings.seed is None else Random(settings.seed)
        self._games: dict[int, Game] = {}
        self._by_server: defaultdict[int, dict[int, Game]] = defaultdict(dict)
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._unsaved_at: float | None = None
        self._acting = 0

    async def load(self) -> None:
        await self.servers.load()
        for game in await self.store.open_games():
            self._keep(game)

    async def close(self) -> None:
        await self.timers.close()
        with suppress(Refusal):
            await self.store.note_stop(self.timers.now())

    def new_seed(self) -> int:
        return self._seeds.getrandbits(63)

    def live(self, server: int | None = None) -> list[Game]:
        """The games in memory: those in progress, and those with a last message to post."""
        return list((self._games if server is None else self._by_server[server]).values())

    def in_progress(self, server: int) -> Iterator[Game]:
        return (game for game in self.live(server) if not engine.is_over(game.state))

    def occupying(self, server: int, user: int) -> Game | None:
        return next((g for g in self.live(server) if user in engine.occupants(g.state)), None)

    async def game(self, server: int, game_id: int) -> Game:
        """Any of a server's games, past or present, and never another server's."""
        return self._by_server[server].get(game_id) or await self.store.game(server, game_id)

    async def create(
        self, game_id: int, server: int, channel: int, build: Callable[[Step], State]
    ) -> Game:
        async with self._locks[server]:
            require(game_id not in self._games, Reason.STALE)
            step = self._step(server)
            state, events = engine.create(build, step)
            game = Game(game_id, server, channel, state)
            self._check_room(game)
            await self._commit(game, None, state, events, step)
        log.info("Created %s (%s)", game, game.kind)
        return game

    async def act(self, server: int, game_id: int, action: Action) -> Game:
        """Raises `Refusal`, in which case nothing has changed, in memory or on disk."""
        self._acting += 1
        try:
            async with self._locks[server]:
                game = await self.game(server, game_id)
                step = self._step(server)
                state, events = engine.apply(game.state, action, step)
                if state is not game.state or events:
                    await self._commit(game, game.state, state, events, step)
                return game
        finally:
            self._acting -= 1

    def strained(self) -> bool:
        return self._acting >= BACKLOG

    async def configure(self, server: int, change: Callable[[Server], Server]) -> Server:
        async with self._locks[server]:
            await self.servers.save(change(self.servers[server]))
            return self.servers[server]

    async def retire(self, game: Game) -> None:
        """Let go of a finished game whose last message is out."""
        async with self._locks[game.server]:
            if self._games.get(game.id) is game and engine.is_over(game.state) and not game.posts:
                await self.store.mark(game.id, "done")
                self._drop(game)

    async def forget(self, user: int) -> None:
        """Erase a person from every server."""
        for server, game_id, _kind in await self.store.appearances(user):
            try:
                await self.act(server, game_id, partial(engine.forget, user=user))
            except Refusal as refusal:
                if refusal.reason is not Reason.SET_ASIDE:
                    raise
                # A snapshot that cannot be read cannot be edited either.
                await self.store.database.write(("DELETE FROM games WHERE id = ?", [(game_id,)]))
        await self.store.database.write(("DELETE FROM totals WHERE user_id = ?", [(user,)]))
        await self.store.database.scrub()

    async def _commit(
        self, game: Game, before: State | None, state: State, events: list[Event], step: Step
    ) -> None:
        self._check_seats(game, before, state)
        news = [event for event in events if _is_posted(game, event) and isinstance(event, News)]
        posts = [Post(secrets.token_hex(10), event, wall_time()) for event in news]
        try:
            await self.store.save(
                replace(game, state=state),
                before,
                events,
                posts,
                server=self.servers[game.server],
                now=step.now,
                reopen=before is not None and game.id not in self._games,
            )
        except Refusal:
            self._unsaved_at = step.now
            raise
        game.state = state
        game.posts += posts
        self._keep(game)
        if self.audience:
            self.audience.publish(game, before)

    def _check_room(self, game: Game) -> None:
        others = [other for other in self.in_progress(game.server) if other.kind == game.kind]
        if game.kind == "tournament":
            require(not others, Reason.TOURNAMENT_RUNNING)
        elif game.kind == "casual":
            require(all(other.channel != game.channel for other in others), Reason.CHANNEL_TAKEN)
        require(len(others) < MAX_TABLES, Reason.TOO_MANY_TABLES)

    def _check_seats(self, game: Game, before: State | None, state: State) -> None:
        for user in engine.occupants(state) - (engine.occupants(before) if before else set()):
            if other := self.occupying(game.server, user):
                bound = other.kind == "tournament"
                raise Refusal(Reason.IN_TOURNAMENT if bound else Reason.SEATED_ELSEWHERE)

    def _step(self, server: int) -> Step:
        now = self.timers.now()

        def excused(user: int) -> bool:
            unwell = self._unsaved_at is not None and now < self._unsaved_at + self._timing.turn
            return unwell or (self.audience is not None and self.audience.excuses(server, user))

        return Step(now, self._timing, excused)

    def _keep(self, game: Game) -> None:
        self._games[game.id] = self._by_server[game.server][game.id] = game
        self.timers.set(game.id, engine.due(game.state, self._timing))

    def _drop(self, game: Game) -> None:
        del self._games[game.id], self._by_server[game.server][game.id]
        self.timers.set(game.id, None)

    async def _ring(self, game_id: int) -> None:
        if (game := self._games.get(game_id)) is None:
            return
        try:
            await self.act(game.server, game.id, await self._timed_action(game))
        except Refusal:
            self.timers.set(game.id, self.timers.now() + RETRY_SECONDS)
        except Exception:
            log.exception("A timer of %s failed", game)
            await self._recover(game)
        else:
            game.failures = 0
            # A timer may ring a hair early, in which case nothing has happened yet.
            self.timers.set(game.id, engine.due(game.state, self._timing))

    async def _recover(self, game: Game) -> None:
        """The saved state is still good: try again, then end the game with its results kept."""
        game.failures += 1
        if game.failures < TIMER_TRIES:
            self.timers.set(game.id, self.timers.now() + RETRY_SECONDS)
            return
        try:
            await self.act(game.server, game.id, engine.stop)
        except Exception:
            log.exception("Set aside %s: it cannot even be ended", game)
            self._drop(game)
            with suppress(Refusal):
                await self.store.mark(game.id, "set aside")

    async def _timed_action(self, game: Game) -> Action:
        """A hard computer thinks outside the lock, in slices, so other tables are not held up."""
        table = game.state
        if not isinstance(table, Table):
            return engine.wait
        if (seat := timeouts.searching_seat(table, self._step(game.server))) is None:
            return engine.wait
        for best in search.deliberate(seat_view(table, seat), table.chance("card")):
            action = partial(timeouts.play_found, card=best, moment=table.moment)
            await asyncio.sleep(0)
        return engine.on_casual(action)


def _is_posted(game: Game, event: Event) -> bool:
    """Solo is wholly private. A tournament's boards carry its sets, keeping threads bare."""
    return game.kind == "casual" or (game.kind == "tournament" and not isinstance(event, SetEnded))
