"""Once faults are lifted, every game plays on or can be ended, and leaves nothing behind."""

import json
import re

from discord import ButtonStyle

from tests.walk.sentences import CARD

# Work resumes within a minute of being put right. The rest is for doing it.
RECOVERY_SECONDS = 90
# A finished game that has been refused for this long is tried only this often.
SLOW_SECONDS = 60 * 60
ABANDONED_SECONDS = 25 * 60 * 60
ROOMS = (
    "SELECT game_id, rooms.name, data FROM rooms JOIN games ON id = game_id WHERE status != 'done'"
)
OUTBOX = "SELECT id, kind FROM outbox WHERE game_id = ?"
NOT_PUT_AWAY = "SELECT id FROM games WHERE status != 'done' UNION SELECT game_id FROM outbox"


class Recovery:
    def __init__(self, world, record, reached):
        self._world, self._record, self._reached = world, record, reached
        self._behind_since = {}

    def check(self, well_since):
        """Nothing stays behind for long while Discord takes every call."""
        now, left_over = self._world.now, list(self._left_over())
        behind = [*self._stalled(), *left_over]
        self._behind_since = {what: self._behind_since.get(what, now) for what in behind}
        for what, since in self._behind_since.items() if well_since is not None else ():
            slow = what in left_over and well_since - since > SLOW_SECONDS - RECOVERY_SECONDS
            patience = RECOVERY_SECONDS + SLOW_SECONDS * slow
            assert now < max(since, well_since) + patience, f"for too long, {what}"

    def _rooms(self):
        return {(match, name): json.loads(data) for match, name, data in self._world.query(ROOMS)}

    def _stalled(self):
        world, rooms = self._world, self._rooms()
        for match in self._record.in_progress():
            for post, kind in world.query(OUTBOX, match.id):
                yield f"news {post} ({kind}) of {match.kind} {match.id} is not posted"
            if not match.secret and match.channel not in world.backend.channels:
                yield f"table {match.id} plays on without its channel"
            for number, table in match.tables.items():
                if table["stage"] != "over" and not table["visible"]:
                    yield f"table {number} of {match.kind} {match.id} has no place to play"
            if match.kind == "tournament" and match.head["phase"] in ("learning", "silence"):
                hall = rooms.get((match.id, "hall"), {}).get("channel")
                if hall not in world.backend.channels:
                    yield f"tournament {match.id} has no hall"

    def _left_over(self):
        world, matches = self._world, self._record.matches
        for (key,) in world.query(NOT_PUT_AWAY):
            if matches[key].over:
                yield f"{matches[key].kind} {key} is over but not put away"
        in_use = {room["channel"] for room in self._rooms().values()}
        for channel in world.channels(bots=True):
            if channel not in in_use and not is_trial(world, channel):
                yield f"{world.name_of(channel)} ({channel}) belongs to no open game"

    async def finish(self, walker, *, by_hand):
        await walker.happen(walker.mishaps.lift)
        await walker.wait(RECOVERY_SECONDS)
        for match in self._record.in_progress():
            await self._play_on(walker, match)
        await self._end_all(walker, every=by_hand)
        if not by_hand:
            # A deserted game must end by itself, though a tournament's bell may first ring on.
            for _day in range(2):
                await walker.wait(ABANDONED_SECONDS)
        await walker.wait(RECOVERY_SECONDS)
        if any(self._left_over()):
            await walker.wait(SLOW_SECONDS)
        # A weekly tournament that has ended by itself meanwhile has opened the next.
        await self._end_all(walker, every=False)
        world = self._world
        if any(is_trial(world, channel) for channel in world.channels(bots=True)):
            # It told its asker what it could not delete, and the next one clears that away.
            await walker.command(walker.trainer, self._channel(), "tournament check")
        left = [
            *(f"{match.kind} {match.id} in progress" for match in self._record.in_progress()),
            *self._left_over(),
            *map(world.name_of, world.channels(bots=True)),
            *(f"{match} in memory" for match in world.bot.manager.live()),
        ]
        assert not left, f"left behind: {left}"

    async def _end_all(self, walker, *, every):
        """If not `every` match, only those that wait for a time."""

        def wanted(match):
            return every or (match.kind == "open" and match.head["open_play"]["options"]["starts"])

        while matches := list(filter(wanted, self._record.in_progress())):
            # Or a press would pass for a double tap, or for a flood.
            await walker.wait(2)
            # In a channel with an open tournament, `/tournament stop` means that one.
            await self._end(walker, min(matches, key=lambda match: match.secret))
            await walker.wait(5)

    def _channel(self):
        return self._world.channels(bots=False)[0]

    def _person(self, user):
        return next(person for person in self._world.people if person.id == user)

    async def _play_on(self, walker, match):
        """Whoever is to play can bring back their hand, and play from it."""
        for number in list(match.tables):
            table = match.tables[number]
            paused = match.head and match.head["paused_at"] is not None
            if paused or table["stage"] != "playing" or table["pile"]:
                continue
            seat = table["seats"][(table["opener"] + len(table["plays"])) % len(table["seats"])]
            if seat["presence"] != "here" or not seat["player"]["user"]:
                continue
            person, lit = self._person(seat["player"]["user"]), []
            # A latecomer is first shown their sheet.
            for _try in range(2):
                screens = await walker.command(person, self._channel(), "hand")
                lit = lit or _buttons(screens, person, lambda i: re.fullmatch(CARD, i["label"]))
            if match.tables[number]["moment"] == table["moment"]:
                assert lit, f"{person.name} is to play, and cannot get a card to press"
                await walker.press(person, *lit[-1])
                assert match.tables[number]["moment"] > table["moment"], "the card was not played"
                self._reached["recovery", "tables played on"] += 1

    async def _end(self, walker, match):
        if match.over:
            return
        person, channel, command = walker.moderator, self._channel(), "tournament stop"
        if not match.head:
            channel, command = match.channel, "table stop"
        elif match.kind == "open":
            channel = match.channel
        elif match.kind == "solo":
            person, command = self._person(match.head["trainers"][0][0]), "table leave"
        # A moderator's own solo tournament is the one that their command means.
        for _try in range(2):
            if not match.over:
                screens = await walker.command(person, channel, command)
                meant = f":meant:{match.id}:"
                for choice in _buttons(screens, person, lambda i, m=meant: m in i["custom_id"]):
                    screens = await walker.press(person, *choice)
                danger = ButtonStyle.danger.value
                for confirm in _buttons(screens, person, lambda i, d=danger: i["style"] == d)[:1]:
                    await walker.press(person, *confirm)
        assert match.over, f"{person.name} cannot end {match.kind} {match.id}"
        self._reached["recovery", "games ended by hand"] += 1


def is_trial(world, channel):
    return world.name_of(channel) == "#kwikslag-check"


def _buttons(screens, person, wanted):
    return [
        (shown, item)
        for shown in screens
        for item in shown.items
        if shown.owner == person.id
        and "label" in item
        and not item.get("disabled")
        and wanted(item)
    ]
