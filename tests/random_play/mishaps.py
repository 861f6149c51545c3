"""What happens to the bot, and around it, that nobody asked it for. Each says what it did."""

import re
from itertools import count

import discord

from bot.platform.permissions import ON_INVITATION
from tests.world import WRITTEN

NICKNAMES = ("Sam", "sam", "*_Bo_*", "@everyone", "🤖 Max", "דנה", "W" * 32, "a:b", None)
JUMPS = (5, 10, 30, 50, 70, 130, 310, 16 * 60, 61 * 60, 25 * 60 * 60)
HOUR, DAY = 60 * 60, 24 * 60 * 60
# On both sides of the hour that makes a break a long one.
BREAKS = (30, 10 * 60, 10 * 60, 55 * 60, 65 * 60, 9 * HOUR, 2 * DAY)
OUTAGES = ((500, 0), (503, 0))
REJECTIONS = ((403, 50013), (403, 50001), (403, 60003))
# What a moderator may take from a bot's role.
PERMISSIONS = [name for name, held in ON_INVITATION if held]
# To make an event, simcord asks for Manage Events, where Discord takes Create Events.
HELD = ON_INVITATION | discord.Permissions(manage_events=True)


class Mishaps:
    def __init__(self, world, chance, names):
        self._world, self._chance, self._names = world, chance, names
        self._numbers = count(2)
        self._routes, self._calls_seen = set(), 0
        self._locked, self._lacking = [], False
        # A restored database may know nothing of these, so the bot cannot be held to delete them.
        self.channels_at_restore = set()
        # When the bot could last not do its work, or None while that is so.
        self.well_since = world.now

    async def jump(self):
        seconds = self._chance.choices(JUMPS, [1 / jump**0.6 for jump in JUMPS])[0]
        yield f"{seconds} s pass"
        await self._world.wait(seconds)

    async def restart(self):
        seconds = self._chance.choice(BREAKS) if self._chance.random() < 0.5 else 0
        yield f"the bot restarts, after {seconds} s"
        await self._world.restart(seconds)
        self._note_return()

    async def lose_server(self):
        seconds = self._chance.choice(BREAKS)
        yield f"the server is unavailable for {seconds} s"
        await self._world.lose_server(seconds, kicked=False)
        self._note_return()

    async def kick_bot(self):
        seconds = self._chance.choice(BREAKS)
        yield f"the bot is kicked, and invited again after {seconds} s"
        await self._world.lose_server(seconds, kicked=True)
        self._note_return()

    async def back_up(self):
        yield "the host makes a backup"
        self._world.back_up()

    async def restore(self):
        world = self._world
        if not world.backup:
            return
        seconds = self._chance.choice(BREAKS)
        yield f"the bot is off for {seconds} s, and the host restores the backup"
        self.channels_at_restore.update(world.channels(bots=True))
        await world.restart(seconds, from_backup=True)
        self._note_return()

    def _note_return(self):
        if self.well_since is not None:
            self.well_since = self._world.now

    async def wait_for_days(self):
        days = self._chance.choice((2, 6, 8, 32))
        yield f"{days} days pass"
        await self._world.wait(days * DAY)

    async def rename(self):
        person, nick = (
            self._chance.choice(self._world.members_present),
            self._chance.choice(NICKNAMES),
        )
        yield f"{person.name} is now called {nick or person.name}"
        self._names[person.id].add(nick or person.name)
        self._world.backend.edit_member(self._world.guild.id, person.id, {"nick": nick})

    async def delete_message(self):
        world = self._world
        channel = self._chance.choice(world.channels())
        stored = world.backend.messages[channel].values()
        public = [m for m in stored if m.type in WRITTEN and not m.is_ephemeral]
        # Old boards and the latest news are the ones that matter.
        for message in self._chance.choice((public[:1], public[-1:], public)):
            yield f"a message in {world.name_of(channel)} is deleted"
            world.backend.delete_message(channel, message.id)

    async def delete_channel(self):
        world = self._world
        channel = self._chance.choice(world.channels())
        yield f"{world.name_of(channel)} is deleted"
        world.backend.delete_channel(channel)
        if len(world.channels(bots=False)) < 2:
            world.add_channel(f"cards-{next(self._numbers)}")

    async def lock_thread(self):
        world = self._world
        for thread in world.channels(bots=False):
            if world.backend.channels[thread].is_thread and thread not in self._locked:
                yield f"{world.name_of(thread)} is locked"
                self._locked.append(thread)
                self._set_locked(thread, True)
                self.well_since = None

    async def refuse(self):
        """Calls of a kind that the bot has made, or all calls to channels."""
        calls = self._world.env.http_requests
        for call in calls[self._calls_seen :]:
            self._routes.add((call.method, re.sub(r"[^/]*\d{6,}", "*", call.path)))
        self._calls_seen = len(calls)
        # A bot that cannot log in or name its commands does not start.
        routes = sorted(r for r in self._routes if not re.match("/(appl|users|oauth)", r[1]))
        method, path = self._chance.choice([*routes, ("*", "/channels/*"), ("*", "/guilds/*")])
        by_token = path.startswith(("/interactions", "/webhooks"))
        status, code = self._chance.choice(OUTAGES if by_token else OUTAGES + REJECTIONS)
        yield f"Discord answers {method} {path} with {status}, code {code}"
        self._world.fail(method, path, status, code)
        self.well_since = None

    async def take_permission(self):
        name = self._chance.choice(PERMISSIONS)
        yield f"the bot loses {name}"
        self._lacking, self.well_since = True, None
        await self._world.bot_holds(HELD & ~discord.Permissions(**{name: True}))

    async def lift(self):
        if self.well_since is not None:
            return
        yield "all faults are lifted"
        self._world.mend()
        while self._locked:
            self._set_locked(self._locked.pop(), False)
        if self._lacking:
            await self._world.bot_holds(HELD)
        self._lacking, self.well_since = False, self._world.now

    def _set_locked(self, thread, locked):
        if thread in self._world.backend.channels:
            status = {"archived": locked, "locked": locked}
            self._world.backend.edit_channel(thread, {}, thread_metadata=status)

    def choose_break(self):
        weights = {
            self.restart: 2,
            self.lose_server: 3,
            self.kick_bot: 2,
            self.back_up: 1 if self._world.backup else 4,
            self.restore: 2,
            self.wait_for_days: 1,
        }
        return self._chance.choices(list(weights), weights.values())[0]

    def choose(self):
        weights = {
            self.restart: 3,
            self.rename: 2,
            self.delete_message: 2,
            self.delete_channel: 1,
            self.lock_thread: 0.6,
            self.refuse: 4,
            self.take_permission: 1.5,
        }
        return self._chance.choices(list(weights), weights.values())[0]
