"""One episode: a fresh server, its people, and the steps that they take."""

import discord

from tests.random_play import values
from tests.random_play.absences import Absences
from tests.random_play.checks import Checks
from tests.random_play.events import Shown, verb_in
from tests.random_play.mishaps import HELD, Mishaps
from tests.random_play.record import Commit
from tests.random_play.recovery import Recovery
from tests.random_play.surface import Surface

CAST = {
    "Tess": {"manage_events": True},
    "Theo": {"manage_events": True, "manage_guild": True, "manage_roles": True},
    "Mona": {"manage_messages": True, "moderate_members": True},
    **{name: {} for name in ("Ann", "Bob", "Cat", "Dan", "Eve", "Otto")},
}
LOCALES = ("en-US",) * 8 + ("nl", "de", "fr", "es-419", "ja")
STEP_SECONDS = 0.5
# Otherwise too few would be left to play.
RARITY = {"moderate ban": 0.2}


class Walker:
    """`story` tells each step in words. `reached` counts what was done and checked."""

    def __init__(self, world, chance, story, reached):
        self._world, self._chance, self._story, self._reached = world, chance, story, reached
        for name, permissions in CAST.items():
            person = world.member(name, **permissions)
            person.locale = chance.choice(LOCALES)
            person.holds = discord.Permissions(**permissions)
            # Otto mostly looks on, so that he meets games as an outsider.
            person.keenness = 0.1 if name == "Otto" else 1
            world.people.append(person)
        world.plain_roles = [world.guild.create_role(f"R{n}", mentionable=bool(n)) for n in (0, 1)]
        self.trainer, _, self.moderator, *_ = world.people
        names = {person.id: {person.name} for person in world.people}
        self.mishaps = Mishaps(world, chance, names)
        self.absences = Absences(world, chance)
        self._checks = Checks(world, names, reached)
        self._recovery = Recovery(world, self._checks, self.mishaps, reached)
        self._surface = Surface(world, chance, self.absences, self._phase_of)
        # With one seat a person, one kind of game fills up only while another is left alone.
        roots = sorted({root["name"] for _name, root, _leaf in world.commands()})
        # The daily deal needs no seat, and its cards are always there to be pressed.
        self._neglected = {r for r in roots if chance.random() < (0.7 if r == "daily" else 0.3)}
        self._forms = []
        self._step = self._last_change = 0
        self._stormy = False

    async def walk(self, steps, opening=None):
        world = self._world
        await world.bot_holds(HELD)
        await world.add_thread(world.add_channel("cards-1").id)
        if opening:
            await opening(self, world, self._chance)
        for self._step in range(1, steps + 1):
            await self._take_step()
            await world.wait(STEP_SECONDS)
            self._check()
            self._reached["steps", "steps"] += 1
        await self._recovery.finish(self, by_hand=self._chance.random() < 0.7)

    async def _take_step(self):
        chance = self._chance
        if chance.random() < (1 / 30 if self._stormy else 1 / 150):
            self._stormy = not self._stormy
        if not self._stormy and self.mishaps.well_since is None:
            return await self.happen(self.mishaps.lift)
        # Where presses change nothing any more, people wait for a timer or start something.
        bored = min(40, (self._step - self._last_change) ** 2 / 2)
        in_play = {match.kind for match in self._checks.record.in_progress() if match.is_in_play}
        weights = {
            self._press_fresh: 80,
            self._press_any: 5,
            self._press_left_over: 3,
            self._type_command: 4 + bored,
            self._pause: bored,
            self._press_together: 1,
            self._submit_form: 60 if self._forms and self._forms[-1][2] == self._step - 1 else 0.5,
            self._jump: 6 if self._stormy else 0.8,
            self._mishap: 18 if self._stormy else 0,
            self._lull: 1.2 if in_play else 0,
            self._absence: 1.5,
            # A card night is in play for few steps, so a break would seldom meet one.
            self._break: 3 if "card_night" in in_play else 1.2 if in_play else 0.3,
        }
        while not await chance.choices(list(weights), weights.values())[0]():
            pass
        return None

    async def _pause(self):
        await self.wait(8)
        return True

    async def _jump(self):
        return await self.happen(self.mishaps.jump)

    async def _mishap(self):
        return await self.happen(self.mishaps.choose())

    async def _lull(self):
        """Nobody presses anything, for as long as a turn, a latecomer's look or a short game."""
        await self.wait(self._chance.choice((20, 50, 70, 140)))
        return True

    async def _absence(self):
        return await self.happen(self.absences.choose())

    async def _break(self):
        return await self.happen(self.mishaps.choose_break())

    def _phase_of(self, match_id):
        match = self._checks.record.matches.get(match_id)
        return match and (match.phase, match.game, match.over)

    async def _press_left_over(self):
        pressed = await self._press_offers(self._surface.left_over())
        self._reached["steps", "presses left from an earlier phase"] += pressed
        return pressed

    async def _press_fresh(self):
        return await self._press_offers(self._surface.fresh(self._step))

    async def _press_any(self):
        return await self._press_offers(self._surface.any())

    async def _press_together(self):
        """A double click, or two people at once."""
        first, second = (self._surface.fresh(self._step) for _ in range(2))
        return await self._press_offers(first, self._chance.choice((first, second)))

    async def _press_offers(self, *choices):
        if None in choices:
            return False
        await self._press([(person, offer.shown, offer.item) for person, offer in choices])
        for person, offer in choices:
            changed = self._last_change == self._step
            self._surface.note_press(self._step, person, offer, changed=changed)
        return True

    async def press(self, person, shown, item):
        return await self._press([(person, shown, item)])

    async def _press(self, presses):
        world, requests = self._world, []
        for person, shown, item in presses:
            picked = values.pick(self._chance, world, item)
            label = item.get("label") or f"{getattr(picked, 'name', picked)}, from a menu"
            on_show = world.backend.messages[shown.channel][shown.message].components
            stale = "" if repr(item["custom_id"]) in repr(on_show) else ", which has left it"
            self._tell(
                f"{person.name} presses [{label}] on {'their' if shown.owner else 'a public'} "
                f"message in {world.name_of(shown.channel)}{stale} ({item['custom_id']})"
                + ", at the same moment"
                * bool(requests)
            )
            self._reached["buttons", verb_in(item["custom_id"])] += 1
            self._reached["steps", "stale presses"] += bool(stale)
            requests.append((person, world.click(person, shown, item, picked)))
        pressed = [(person, item) for person, _shown, item in presses]
        return await self._see_answers(verb_in(pressed[0][1]["custom_id"]), requests, pressed)

    async def _type_command(self):
        chance, world = self._chance, self._world
        commands = world.commands()
        weights = [
            self._surface.tastes.of(name)
            * (1 + len(leaf.get("options", ())))
            * RARITY.get(name, 1)
            * (0.01 if root["name"] in self._neglected else 1)
            for name, root, leaf in commands
        ]
        name, root, leaf = chance.choices(commands, weights)[0]
        needs = discord.Permissions(int(root["default_member_permissions"] or 0))
        odds = [p.keenness if p.holds >= needs else 0.03 for p in self.absences.active]
        (person,) = chance.choices(self.absences.active, odds)
        places = [
            channel
            for channel in world.channels()
            if world.is_open(channel) and person in world.viewers(channel)
            if person.may(world.handle(channel), "use_application_commands")
        ]
        own = world.channels(bots=False)
        (channel,) = chance.choices(places, [4 if place in own else 1 for place in places])
        given = {}
        for spec in leaf.get("options", ()):
            if spec.get("required") or chance.random() < 0.7:
                given[spec["name"]] = await self._value(person, channel, name, spec)
        await self.command(person, channel, name, **given)
        return True

    async def _value(self, person, channel, name, spec):
        if spec.get("autocomplete") and self._chance.random() < 0.8:
            self._tell(f"{person.name} asks what /{name} offers for {spec['name']}")
            request = self._world.command(person, channel, name, {}, focused=spec)
            await self._see_answers(None, [(person, request)])
            if request.autocomplete_choices:
                return self._chance.choice(request.autocomplete_choices)["value"]
        return values.option_value(self._chance, self._world, spec, person)

    async def command(self, person, channel, name, /, **given):
        """Returns what was then shown."""
        options = "".join(f" {k}:{getattr(v, 'name', v)!s:.40}" for k, v in given.items())
        self._tell(f"{person.name} types /{name}{options} in {self._world.name_of(channel)}")
        self._reached["commands", name] += 1
        request = self._world.command(person, channel, name, given)
        return await self._see_answers(name, [(person, request)])

    async def _submit_form(self):
        """The latest one, which may have been open for a long time."""
        if not self._forms:
            return False
        person, opener, _step = self._forms.pop()
        channel, world = opener.channel_id, self._world
        if not (world.is_open(channel) and person in world.viewers(channel)):
            return False
        form = opener.modal
        fields = [values.filled_in(self._chance, field) for field in form["components"]]
        typed = [field.get("component", field).get("value") for field in fields]
        self._tell(f"{person.name} fills in {typed!s:.60} ({form['custom_id']})")
        self._reached["buttons", verb_in(form["custom_id"])] += 1
        request = world.submit(person, opener, fields)
        await self._see_answers(verb_in(form["custom_id"]), [(person, request)])
        return True

    async def _see_answers(self, kind, requests, presses=()):
        unanswered = await self._world.unanswered(*(request for _person, request in requests))
        changed = any(isinstance(event, Commit) for event in self._world.events)
        self._last_change = self._step if changed else self._last_change
        self._forms += [(person, r, self._step) for person, r in requests if r.modal]
        for person, _request in requests:
            own = (shown for shown in _screens(self._world.events) if shown.owner == person.id)
            if answer := next((shown for shown in own if shown.text), None):
                self._story[-1] += f"\n{'':8}{answer.text[:110]!r}"
        offers = self._surface.offers
        screens = self._check(presses)
        self._surface.tastes.note(kind, led_on=changed and self._surface.offers > offers)
        assert not unanswered, "it was not answered"
        return screens

    async def happen(self, mishap):
        """Returns whether there was anything for it to happen to."""
        told = len(self._story)
        async for words in mishap():
            self._tell(words)
        await self._world.env.settle()
        self._reached["mishaps", mishap.__name__] += len(self._story) > told
        self._check()
        return len(self._story) > told

    async def wait(self, seconds):
        self._tell(f"{seconds} s pass")
        await self._world.wait(seconds)
        self._check()

    def _tell(self, words):
        self._story.append(f"{self._step:4}  {words}")

    def _check(self, presses=()):
        events, self._world.events = self._world.events, []
        screens = _screens(events)
        self._checks.after(events, self.mishaps.well_since)
        self._surface.note(self._step, screens, [item for _person, item in presses])
        self._recovery.check(self.mishaps.well_since)
        return screens


def _screens(events):
    return [event for event in events if isinstance(event, Shown)]
