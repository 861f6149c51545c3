"""Every button and menu that anyone was shown, and how likely each is to be pressed next.

Nothing here knows what a button does. Play gets deep because people go for what is new and lit, and
come back to the kinds of thing that led on: that saved a change and brought up a new button.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from random import Random

from discord import ButtonStyle

from tests.random_play.events import Shown, verb_in

LIT = (ButtonStyle.primary.value, ButtonStyle.success.value)
PULL = dict.fromkeys(LIT, 8) | {ButtonStyle.danger.value: 0.25}
# How many of a person's private messages are still on their screen, and of a channel's.
IN_VIEW = 4
# In steps. So one game of a tournament is hurried through, and another is played out.
PATIENCE = (10, 100, 400)


@dataclass(frozen=True)
class Offer:
    shown: Shown
    item: dict
    step: int

    @cached_property
    def verb(self):
        return verb_in(self.item["custom_id"])


def _habit(person, offer):
    return person.id, offer.shown.channel, offer.shown.match, offer.verb


class Tastes:
    """How much a kind of command or button is liked, which differs from episode to episode."""

    def __init__(self, chance):
        self._seed = chance.random()
        self._liked = {}
        self._tried, self._led_on = Counter(), Counter()

    def note(self, kind, *, led_on):
        self._tried[kind] += 1
        self._led_on[kind] += led_on

    def of(self, kind, least=0):
        if kind not in self._liked:
            # Some of what lies deep is reached only while other things are hardly ever done.
            self._liked[kind] = Random(f"{self._seed} {kind}").choice((0.05, 0.5, 1, 2))
        # What has hardly been tried is given the benefit of the doubt.
        return max(least, self._liked[kind]) * (2 + self._led_on[kind]) / (1 + self._tried[kind])


class Surface:
    """`phase_of` gives a value that changes whenever the match with this ID moves on."""

    def __init__(self, world, chance, absences, phase_of):
        self._world, self._chance, self._absences = world, chance, absences
        self._phase_of = phase_of
        # By message: the phase in which it was last drawn.
        self._drawn_in = {}
        self.tastes = Tastes(chance)
        # By message: what can be pressed on it now.
        self._current = {}
        self._by_verb = {}
        self._first_seen = {}
        # By verb: how often its message was redrawn, and how often that took it away unpressed.
        self._redrawn, self._taken_away = Counter(), Counter()
        self._in_vain, self._worked = Counter(), {}
        # By match, who has had a private message with its buttons; by channel, its presses.
        self._involved, self._attention = defaultdict(set), Counter()

    def note(self, step, screens, pressed):
        for shown in screens:
            items = [i for i in shown.items if "custom_id" in i and not i.get("disabled")]
            offers = []
            for item in items:
                key = shown.message, item["custom_id"]
                offers.append(Offer(shown, item, self._first_seen.get(key, step)))
                if key not in self._first_seen:
                    self._first_seen[key] = step
                    self._by_verb.setdefault(offers[-1].verb, []).append(offers[-1])
            _drawn, before = self._current.pop(shown.message, (step, ()))
            kept = {item["custom_id"] for item in items}
            for offer in before:
                if offer.item not in pressed:
                    self._redrawn[offer.verb] += 1
                    self._taken_away[offer.verb] += offer.item["custom_id"] not in kept
            if offers:
                self._current[shown.message] = step, offers
                self._drawn_in[shown.message] = self._phase_of(shown.match)
            if shown.owner and shown.match:
                self._involved[shown.match].add(shown.owner)

    @property
    def offers(self):
        """How many there have been."""
        return len(self._first_seen)

    def note_press(self, step, person, offer, *, changed):
        habit = _habit(person, offer)
        self._in_vain[habit] = 0 if changed else self._in_vain[habit] + 1
        if changed:
            self._worked[habit] = step, self._chance.choice(PATIENCE)
        self._attention[offer.shown.channel] += 1

    def fresh(self, step):
        """A person, and something that is on their screen now."""
        exists = self._world.exists
        self._current = {key: on for key, on in self._current.items() if exists(on[1][0].shown)}
        in_view, choices, weights = Counter(), [], []
        for _drawn, offers in sorted(self._current.values(), key=self._latest_first):
            shown = offers[0].shown
            place = shown.owner or shown.channel
            if in_view[place] >= IN_VIEW or not (people := self._pressers(shown)):
                continue
            in_view[place] += 1
            involved = self._involved[shown.match]
            # So that no one place, and no game of one person, takes all the steps.
            share = max(1, len(involved)) ** 0.5 / (1 + self._attention[shown.channel] / 40)
            alike = Counter(offer.verb for offer in offers)
            for offer in offers:
                style, others = offer.item.get("style"), alike[offer.verb]
                fleeting = self._taken_away[offer.verb] / (3 + self._redrawn[offer.verb])
                # What is soon gone comes before what will still be there.
                weight = (1 + 40 * fleeting**2) / (5 + step - offer.step) ** 0.5
                weight *= (
                    PULL.get(style, 1)
                    * share
                    * self.tastes.of(offer.verb, least=fleeting + (style in LIT) / 2)
                )
                weight /= others**0.5
                lasting = max(0, 1 - 2 * fleeting) / others**2
                for person in people:
                    interest = 0.3 if person.id in involved else 0.03
                    interest = 1 if shown.owner or style in LIT else interest
                    choices.append((person, offer))
                    weights.append(weight * interest * self._appetite(step, person, offer, lasting))
        return self._chance.choices(choices, weights)[0] if choices else None

    def _appetite(self, step, person, offer, lasting):
        """People tire of what does nothing, and wait a while before repeating what worked."""
        habit = _habit(person, offer)
        worked, patience = self._worked.get(habit, (step, 0))
        rested = min(1, (1 + step - worked) / (1 + patience * lasting))
        return person.keenness * rested**3 / (1 + self._in_vain[habit]) ** 2

    def any(self):
        """A person, and anything that they were ever shown. Each verb is as likely as another."""
        verbs = sorted(self._by_verb)
        for verb in self._chance.sample(verbs, len(verbs)):
            offers = self._by_verb[verb] = [
                offer for offer in self._by_verb[verb] if self._world.exists(offer.shown)
            ]
            if offers:
                offer = self._chance.choice(sorted(offers, key=self._order))
                if people := self._pressers(offer.shown):
                    return self._chance.choice(people), offer
        return None

    def left_over(self):
        """A person, and something that an earlier phase of its match has left on their screen."""
        offers = [
            offer
            for message, (_drawn, on_message) in self._current.items()
            if self._drawn_in[message] != self._phase_of(on_message[0].shown.match)
            and self._world.exists(on_message[0].shown)
            for offer in on_message
        ]
        if not offers:
            return None
        verb = self._chance.choice(sorted({offer.verb for offer in offers}))
        alike = sorted((offer for offer in offers if offer.verb == verb), key=self._order)
        offer = self._chance.choice(alike[:IN_VIEW])
        people = self._pressers(offer.shown)
        return (self._chance.choice(people), offer) if people else None

    def _pressers(self, shown):
        if not self._world.is_open(shown.channel):
            return []
        viewers, active = self._world.viewers(shown.channel), self._absences.active
        return [p for p in viewers if shown.owner in (None, p.id) and p in active]

    def _order(self, offer):
        """The bot draws a step's screens in no fixed order, so their IDs must decide nothing."""
        shown = offer.shown
        place = self._world.name_of(shown.channel)
        return -offer.step, shown.owner or 0, place, offer.item["custom_id"], shown.text

    def _latest_first(self, drawn):
        step, offers = drawn
        return -step, self._order(offers[0])
