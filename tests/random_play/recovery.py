"""Once faults are lifted, every game plays on or can be ended, and leaves nothing behind."""

import json
import re

from discord import ButtonStyle

from tests.random_play.record import person_in, seat_to_play
from tests.random_play.sentences import CARD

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
    def __init__(self, world, checks, mishaps, reached):
        self._world, self._checks, self._mishaps, self._reached = world, checks, mishaps, reached
        self._behind_since, self._checked_at = {}, world.now
        self._quiet_channel = None

    @property
    def _record(self):
        return self._checks.record

    def check(self, well_since):
        """Nothing stays behind for long while Discord takes every call."""
        now, left_over = self._world.now, list(self._left_over())
        behind = [*self._stalled(), *left_over]
        # What is found while calls are refused may have been so for all of a long wait.
        began, self._checked_at = self._checked_at if well_since is None else now, now
        self._behind_since = {what: self._behind_since.get(what, began) for what in behind}
        for what, since in self._behind_since.items() if well_since is not None else ():
            slow = what in left_over and well_since - since > SLOW_SECONDS - RECOVERY_SECONDS
            patience = RECOVERY_SECONDS + SLOW_SECONDS * slow
            assert now < max(since, well_since) + patience, f"for too long, {what}"

    def _rooms(self):
        return {(match, name): json.loads(data) for match, name, data in self._world.query(ROOMS)}

    def _stalled(self):
        world, rooms = self._world, self._rooms()
        for key, head in self._checks.days.in_progress.items():
            if head["ends"] < world.time_of_day:
                yield f"day or try {key} goes on after midnight"
        for match in self._record.in_progress():
            if match.awaits_trainer:
                continue
            for post, kind in world.query(OUTBOX, match.id):
                yield f"news {post} ({kind}) of {match.kind} {match.id} is not posted"
            if not match.secret and match.channel not in world.backend.channels:
                yield f"table {match.id} plays on without its channel"
            for number, table in match.tables.items():
                if table["stage"] != "over" and not table["visible"]:
                    yield f"table {number} of {match.kind} {match.id} has no place to play"
            if match.kind == "exercise" and match.head["phase"] in ("learning", "silence"):
                hall = rooms.get((match.id, "hall"), {}).get("channel")
                if hall not in world.backend.channels:
                    yield f"tournament {match.id} has no hall"

    def _left_over(self):
        world, matches, days = self._world, self._record.matches, self._checks.days
        for (key,) in world.query(NOT_PUT_AWAY):
            if key in self._checks.seasons:
                is_over = self._checks.seasons[key]["closed"]
            else:
                is_over = key not in days.in_progress if key in days else _is_done(matches[key])
            if is_over:
                yield f"match {key} is over but not put away"
        in_use = {room["channel"] for room in self._rooms().values()}
        for channel in self._bots_channels():
            if channel not in in_use and not is_trial(world, channel):
                yield f"{world.name_of(channel)} ({channel}) belongs to no open game"

    def _bots_channels(self):
        unknown = self._mishaps.channels_at_restore
        return [channel for channel in self._world.channels(bots=True) if channel not in unknown]

    async def finish(self, walker, *, by_hand):
        await walker.happen(walker.mishaps.lift)
        # In a channel with a card night, `/tournament stop` means that one.
        self._quiet_channel = self._world.add_channel("office").id
        await walker.happen(walker.absences.all_come_back)
        for person in self._world.people:
            if self._world.bot.manager.bans.is_banned(self._world.guild.id, person.id):
                await walker.wait(1)
                await walker.command(
                    walker.moderator, self._channel(), "moderate unban", player=person.actor
                )
        await walker.wait(RECOVERY_SECONDS)
        for match in self._record.in_progress():
            await self._play_on(walker, match)
        await self._end_all(walker, every=by_hand)
        if not by_hand:
            # A deserted game must end by itself, though a tournament's bell may first ring on.
            for _day in range(2):
                await walker.wait(ABANDONED_SECONDS)
        elif self._checks.days.in_progress:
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
            *map(world.name_of, self._bots_channels()),
            *(
                f"{match} in memory"
                for match in world.bot.manager.live()
                if not self._is_present_season(match.id)
            ),
        ]
        assert not left, f"left behind: {left}"

    def _is_present_season(self, key):
        return self._checks.seasons.get(key, {}).get("number") == self._record.season

    async def _end_all(self, walker, *, every):
        """If not `every` match, only those that wait for a time, or for their host or trainer."""

        def wanted(match):
            has_start = match.kind == "card_night" and match.head["options"]["starts"]
            is_lobby = (match.kind, match.phase) == ("card_night", "lobby")
            return every or has_start or is_lobby or match.awaits_trainer

        while matches := [
            m for m in self._record.matches.values() if not _is_done(m) and wanted(m)
        ]:
            # Or a press would pass for a double tap, or for a flood.
            await walker.wait(2)
            await self._end(walker, min(matches, key=lambda match: (match.secret, -match.id)))
            await walker.wait(5)

    def _channel(self):
        return self._world.channels(bots=False)[0]

    def _person(self, user):
        return next(person for person in self._world.people if person.id == user)

    async def _play_on(self, walker, match):
        """Whoever is to play can bring back their hand, and play from it."""
        for number in list(match.tables):
            table = match.tables[number]
            user = person_in(seat_to_play(table))
            if match.paused or not user:
                continue
            person, lit = self._person(user), []
            # A latecomer is first shown their sheet.
            for _try in range(2):
                screens = await walker.command(person, self._channel(), "hand")
                lit = lit or _buttons(screens, person, lambda i: re.fullmatch(CARD, i["label"]))
            if match.tables[number]["version"] == table["version"]:
                assert lit, f"{person.name} is to play, and cannot get a card to press"
                await walker.press(person, *lit[-1])
                assert match.tables[number]["version"] > table["version"], "the card was not played"
                self._reached["recovery", "tables played on"] += 1

    async def _end(self, walker, match):
        person, channel, command = walker.moderator, self._quiet_channel, "tournament stop"
        if not match.head:
            channel, command = match.channel, "table stop"
        elif match.kind == "card_night":
            channel = match.channel
        elif match.kind == "solo":
            person, command = self._person(match.head["trainers"][0][0]), "table leave"
        # A moderator's own solo is the one that their command means, and an exercise is first
        # stopped and then closed.
        for _try in range(3):
            if not _is_done(match):
                screens = await walker.command(person, channel, command)
                meant = f":stop_command:{match.id}"
                for choice in _buttons(screens, person, lambda i, m=meant: m in i["custom_id"]):
                    screens = await walker.press(person, *choice)
                danger = ButtonStyle.danger.value
                for confirm in _buttons(screens, person, lambda i, d=danger: i["style"] == d)[:1]:
                    await walker.press(person, *confirm)
        assert _is_done(match), f"{person.name} cannot end {match.kind} {match.id}"
        self._reached["recovery", "games ended by hand"] += 1


def _is_done(match):
    return match.over and not match.awaits_reveal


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
