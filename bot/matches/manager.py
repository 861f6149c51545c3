"""The manager applies an action, saves it, then publishes it. It knows nothing of Discord."""

import asyncio
import logging
import secrets
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

from bot.matches import limits
from bot.matches.clock import Clock
from bot.matches.names import Names
from bot.matches.policy import Policy
from bot.matches.records import Match, Post, Server, is_of
from bot.matches.timers import Gateway, Timers
from bot.settings import Settings
from bot.storage import packing, ratings, totals
from bot.storage.bans import Bans
from bot.storage.servers import Servers
from bot.storage.store import Store
from engine import actions
from engine.actions import Action
from engine.errors import Reason, UserError, require
from engine.events import Dealt, Event, News
from engine.match import MatchState
from engine.players import Person
from engine.step import Step

log = logging.getLogger(__name__)

S = TypeVar("S", bound=MatchState)

# With this many actions under way at once, they are waiting for each other.
OVERLOAD_ACTIONS = 4


class Listener(Protocol):
    def publish(self, match: Match, before: MatchState | None) -> None:
        """Take note of a saved change. It is called under a lock, so it only schedules work."""

    def resume(self, match: Match) -> None:
        """Draw what has changed, now that the server is back or the clock has started."""

    def abandon(self, match: Match) -> None:
        """Drop all work for a match that is being erased or set aside."""

    def should_extend_turn(self, server: int, user: int) -> bool:
        """Return whether this player's screen was too far behind to show their turn."""


class Manager:
    """A server's matches share one lock, since its rules on seats and channels span them."""

    def __init__(self, settings: Settings, store: Store, gateway: Gateway) -> None:
        self.store = store
        self.servers = Servers(store.database)
        self.bans = Bans(store.database)
        self.timers = Timers(self, gateway)
        self.listener: Listener | None = None
        self._gateway = gateway
        self.names = Names(store.database, self.live)
        self.policies: dict[type[MatchState], Policy[Any]] = {}
        self.timing = settings.timing
        self._seeds = secrets.SystemRandom() if settings.seed is None else Random(settings.seed)
        self._matches: dict[int, Match] = {}
        self._by_server: defaultdict[int, dict[int, Match]] = defaultdict(dict)
        # One object for each match, even a finished one, so that nobody draws from an old copy.
        self._in_use: WeakValueDictionary[tuple[int, int], Match] = WeakValueDictionary()
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._loading: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._acting = 0

    async def load(self) -> None:
        await self.servers.load()
        await self.bans.load()
        for match in await self.store.open_matches():
            self._keep(match)
            self.timers.add_loaded(match)

    async def close(self) -> None:
        await self.timers.close()
        with suppress(UserError):
            await self.store.save_clocks(self.live())

    def new_seed(self) -> int:
        return self._seeds.getrandbits(63)

    def season(self, server: int) -> int:
        """Return the season in which new play counts, even if its timer has yet to begin it."""
        return self.servers[server].at(self._gateway.time()).season

    def lock(self, server: int) -> asyncio.Lock:
        """While this is held, no match of the server changes."""
        return self._locks[server]

    def live(self, server: int | None = None) -> list[Match]:
        """Return the matches in memory: those in progress, and those with news left to post."""
        return list((self._matches if server is None else self._by_server[server]).values())

    def live_of(self, kind: type[S], server: int) -> list[Match[S]]:
        return [match for match in self.live(server) if is_of(match, kind)]

    def is_live(self, match: Match) -> bool:
        return self._matches.get(match.id) is match

    def behind(self, match_id: int) -> float:
        """Return the seconds that turn a reading of the match's clock into a time of day."""
        match = self._matches.get(match_id)
        return (match.clock.behind or 0) if match else 0

    def in_progress(self, server: int) -> Iterator[Match]:
        return (match for match in self.live(server) if not match.state.over)

    def occupying(self, server: int, user: int) -> Match | None:
        """Return the match that holds this person. If an ended one also does, the newer wins."""
        return next((m for m in reversed(self.live(server)) if m.state.is_occupant(user)), None)

    async def get(self, server: int, match_id: int) -> Match:
        """Return any of a server's matches, past or present, and never another server's."""
        if known := self._in_use.get((server, match_id)):
            return known
        # A whole room may press at once, and each would otherwise read its own copy.
        async with self._loading[server]:
            found = self._in_use.get((server, match_id)) or await self.store.get(server, match_id)
            return self._in_use.setdefault((server, match_id), found)

    async def get_of(self, kind: type[S], server: int, match_id: int) -> Match[S]:
        match = await self.get(server, match_id)
        if not is_of(match, kind):
            raise UserError(Reason.NO_SUCH_TOURNAMENT)
        return match

    async def create(
        self, match_id: int, server: int, channel: int, build: Callable[[Step], S]
    ) -> Match[S]:
        async with self._locks[server]:
            require(match_id not in self._matches, Reason.STALE)
            return await self._create(match_id, server, channel, build, self._require_capacity)

    def policy(self, match: Match) -> Policy[Any]:
        return self.policies[type(match.state)]

    def is_reserved(self, server: int, channel: int) -> bool:
        return any(policy.reserves(server, channel) for policy in self.policies.values())

    def _require_capacity(self, match: Match) -> None:
        policy = self.policy(match)
        policy.require_capacity(match)
        limits.require_below_limit(
            self.live(match.server), match.state.kind, policy.most_in_progress
        )
        self._require_unreserved(match)

    def _require_unreserved(self, match: Match) -> None:
        """A match that keeps its rules secret shows nothing that could spoil another."""
        if not match.state.keeps_secret:
            require(not self.is_reserved(match.server, match.channel), Reason.CHANNEL_RESERVED)

    async def _create(
        self,
        match_id: int,
        server: int,
        channel: int,
        build: Callable[[Step], S],
        check: Callable[[Match], None] = lambda match: None,
        *,
        recovered: bool = False,
    ) -> Match[S]:
        step = Step(self._gateway.time(), self.timing)
        state, events = actions.create(build, step)
        match = Match(match_id, server, channel, state, clock=Clock(step.now), recovered=recovered)
        check(match)
        await self._commit(match, None, state, events, step)
        log.info("Created %s (%s)", match, state.kind)
        return match

    async def act(
        self, server: int, match_id: int, action: Action[Any], *, apply_break_first: bool = True
    ) -> Match:
        """Apply an action. If this raises `UserError`, nothing has changed in memory or on disk.

        A long break that has just ended comes first, unless `apply_break_first` is off.
        """
        self._acting += 1
        try:
            async with self._locks[server]:
                match = await self.get(server, match_id)
                if apply_break_first and self.timers.is_after_long_break(match):
                    await self._apply(match, actions.after_long_break)
                await self._apply(match, action)
                return match
        finally:
            self._acting -= 1

    async def _apply(self, match: Match, action: Action[Any]) -> None:
        step = self.step(match)
        state, events = actions.apply(match.state, action, step)
        if state.under_way and not match.state.under_way:
            self._require_unreserved(match)
            # Play begins now, so it has had no break, however long its lobby's clock stood still.
            await self.timers.reset_break(match)
        if state is not match.state or events:
            await self._commit(match, match.state, state, events, step)

    def is_overloaded(self) -> bool:
        return self._acting >= OVERLOAD_ACTIONS

    async def configure(self, server: int, change: Callable[[Server], Server]) -> Server:
        async with self._locks[server]:
            await self.servers.save(change(self.servers[server]))
            return self.servers[server]

    async def rename(self, server: int, person: Person) -> None:
        """Bring a person's name up to date, if the server knows them at all."""
        if self.names.is_known(server, person):
            return
        async with self._locks[server]:
            if stored := await self.names.stored_name(server, person.user):
                named = Person(person.user, await self.names.choose(server, person, stored, {}))
                for match in self.live(server):
                    if match.state.names.get(named.user, named.name) != named.name:
                        state = match.state.renamed(named)
                        await self._commit(match, match.state, state, [], self.step(match))
                if named.name != stored:
                    await self.store.database.write(totals.rename_write(server, named))
            self.names.note(server, person)

    async def unload(self, match: Match) -> None:
        """Let go of a finished match whose last message is out, and create any that follows it."""
        async with self._locks[match.server]:
            done = match.state.over and not (match.posts or match.state.occupants)
            if self._matches.get(match.id) is match and done:
                successor = self.policy(match).next_match(match)
                if successor and not await self.store.has(successor.id):
                    # After a restore its lobby may be in the channel already.
                    await self._create(
                        successor.id,
                        match.server,
                        match.channel,
                        successor.build,
                        recovered=match.recovered,
                    )
                if not self.policy(match).reads_log:
                    await packing.pack(self.store.database, match.id)
                await self.store.set_status(match.id, "done")
                self._drop(match)

    async def set_aside(self, match: Match) -> None:
        self._abandon(match)
        del self._in_use[match.server, match.id]
        await self.store.set_status(match.id, "set aside")

    async def erase(self, server: int) -> None:
        """Erase a server. Its matches go first, or their jobs would write to what is gone."""
        async with self._locks[server]:
            for match in self.live(server):
                self._abandon(match)
            for key in [key for key in self._in_use if key[0] == server]:
                del self._in_use[key]
            await self.servers.erase(server)
            self.bans.forget_server(server)

    async def _commit(
        self,
        match: Match,
        before: MatchState | None,
        state: MatchState,
        events: list[Event],
        step: Step,
    ) -> None:
        if before is None or before.people_key != state.people_key:
            for user in state.occupants - (before.occupants if before else set()):
                limits.require_free(self.live(match.server), user, joining=match)
            limits.require_none_banned(self.bans, match.server, before, state)
            state = await self.names.name_newcomers(match.server, before, state)
        time_of_day, database = self._gateway.time(), self.store.database
        changes, writes = await ratings.rate_sets(database, match, state, events, time_of_day)
        if changes:
            state = state.with_ratings(changes)
        season = match.season
        if season is None and any(isinstance(event, Dealt) for event in events):
            season = self.season(match.server)
        changed = replace(match, state=state, season=season)
        # A command that only erases people from a backup has no kinds of play.
        if policy := self.policies.get(type(state)):
            writes += await policy.writes(changed, before)
        news = [e for e in events if isinstance(e, News) and state.announces(e)]
        posts = [Post(secrets.token_hex(10), event, time_of_day) for event in news]
        # A finished match comes back, and is drawn again, only if it has something to post.
        live = before is None or match.id in self._matches or bool(posts)
        try:
            await self.store.save(
                changed,
                before,
                events,
                posts,
                *writes,
                now=step.now,
                time_of_day=time_of_day,
                reopen=live and before is not None and match.id not in self._matches,
            )
        except UserError:
            self.timers.note_unsaved(match)
            raise
        match.state, match.season = state, season
        match.posts += posts
        match.clock.saved = step.now
        if live:
            self._keep(match)
            self.timers.note_saved(match, new=before is None)
            if self.listener:
                self.listener.publish(match, before)

    def step(self, match: Match) -> Step:
        def should_extend_turn(user: int) -> bool:
            return self.listener is not None and self.listener.should_extend_turn(
                match.server, user
            )

        return Step(self.timers.now(match), self.timing, should_extend_turn)

    def _keep(self, match: Match) -> None:
        self._matches[match.id] = self._by_server[match.server][match.id] = match
        self._in_use[match.server, match.id] = match

    def _drop(self, match: Match) -> None:
        del self._matches[match.id], self._by_server[match.server][match.id]
        self.timers.drop(match)

    def _abandon(self, match: Match) -> None:
        self._drop(match)
        if self.listener:
            self.listener.abandon(match)
