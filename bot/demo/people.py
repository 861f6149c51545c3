"""Simulates people. Like real ones, they know only what they were shown, and press its buttons."""

import asyncio
import re
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from discord import ButtonStyle

from bot.demo.simulator.limits import nested
from bot.demo.simulator.server import Simulator
from bot.demo.simulator.world import Channel, Guild, Message, User
from bot.wording.language import language_for
from bot.wording.sheet import sheet_parts
from engine.cards import Card
from engine.rules import Rules, winning_card
from engine.sheets import PACKS

# How long someone takes to react, in the computers' pauses.
FASTEST, SLOWEST = 1, 3.5
DAILY_PACES = 0.6, 1.2
GESTURE_CHANCE = 0.15
# A panel lists who is pointed at, and whoever has most fingers comes first.
_POINTED_AT = re.compile(r"^\*\*(.+?)\*\* [☝👈]", re.MULTILINE)


class Button(NamedTuple):
    """A button is recognised by the verb in its ID, which is the same in every language."""

    message: Message
    id: str
    label: str
    lit: bool

    @property
    def verb(self) -> str:
        return self.id.split(":")[1]

    @property
    def match(self) -> str:
        return self.id.split(":")[2]

    @property
    def card(self) -> Card:
        return Card.parse(self.id.rpartition(":")[2])


def buttons(message: Message, *verbs: str) -> list[Button]:
    """Return the enabled buttons that have one of these verbs, in the order shown."""
    found = (
        Button(message, id_, item.get("label", ""), item.get("style") == ButtonStyle.primary.value)
        for item in nested(message.components)
        if (id_ := item.get("custom_id")) and not item.get("disabled")
    )
    return [button for button in found if button.verb in verbs]


async def play_daily(
    simulator: Simulator, channel: Channel, user: User, pace: float, random: Random
) -> None:
    """Play today's deal with any cards, and fast enough to finish before a visitor does."""
    pause = pace * random.uniform(*DAILY_PACES)
    await asyncio.sleep(pause)
    await (asked := simulator.slash(user, channel, "daily"))
    while (panel := asked.original) and panel.loading:
        await asyncio.sleep(pause)
    while panel and (choices := buttons(panel, "begin_try", "next_set", "play")):
        await simulator.click(user, panel, random.choice(choices).id)
        await asyncio.sleep(pause)


class Habit(Enum):
    """In a trainer's exercise, every group has these."""

    PROMPT = auto()
    LATE = auto()
    NO_SHOW = auto()
    WAITS_TO_BE_CALLED = auto()


class SimulatedPerson:
    """Joins every tournament, plays any card, and goes by the sheet that they read."""

    def __init__(
        self, simulator: Simulator, guild: Guild, user: User, pace: float, random: Random
    ) -> None:
        self._simulator, self._guild, self.user = simulator, guild, user
        self._pace, self._random = pace, random
        self.habit = Habit.PROMPT
        self._give_way_chance = random.uniform(0, 0.5)
        self._rules: Rules | None = None
        # The match and the verb of each button that is pressed only once.
        self._done: set[tuple[str, str]] = set()
        self._last_mention = 0
        # A message that a press left as it was is not pressed again.
        self._pressed: tuple[Message, float] | None = None

    async def play(self) -> None:
        while True:
            await self.pause()
            if button := self._choose():
                version = button.message, button.message.changed_at
                if await self._simulator.click(self.user, button.message, button.id):
                    self._pressed = version

    async def pause(self) -> None:
        await asyncio.sleep(self._pace * self._random.uniform(FASTEST, SLOWEST))

    def _choose(self) -> Button | None:
        seen = (m for channel in self._guild.channels.values() for m in channel.seen_by(self.user))
        messages = sorted(seen, key=lambda message: message.id, reverse=True)
        public = [message for message in messages if not message.viewer]
        panel = next((m for m in messages if m.viewer and m.components), None)
        if self._is_absent(public):
            return None if self.habit is Habit.LATE else self._join(public)
        called = (
            self._join(public)
            or self._answer_mention(public)
            or self._once_per_match(public, "reflect")
        )
        return called or (self._choose_on_panel(panel) if panel else None)

    def _is_absent(self, public: list[Message]) -> bool:
        """Only a trainer's call has 📣 in its title."""
        if self.habit is Habit.LATE:
            return not any(c.parent for c in self._guild.channels.values()) and not self._done
        if self.habit is Habit.WAITS_TO_BE_CALLED:
            if any(self.user.id in m.pinged and "📣" in m.text for m in public):
                self.habit = Habit.PROMPT
            return self.habit is not Habit.PROMPT
        return self.habit is Habit.NO_SHOW

    def _join(self, public: list[Message]) -> Button | None:
        """Join any tournament. A casual table, known by its `deal`, is left to the visitors."""
        lobbies = [message for message in public if not buttons(message, "deal")]
        return self._once_per_match(lobbies, "join")

    def _once_per_match(self, messages: list[Message], verb: str) -> Button | None:
        for button in (button for message in messages for button in buttons(message, verb)):
            if (button.match, verb) not in self._done:
                self._done.add((button.match, verb))
                return button
        return None

    def _answer_mention(self, public: list[Message]) -> Button | None:
        """Open the hand where they were mentioned. In a practice thread, read the rules first."""
        mention = next((m for m in public if self.user.id in m.pinged), None)
        if mention is None or mention.id <= self._last_mention:
            return None
        here = [message for message in public if message.channel is mention.channel]
        hand = next((button for message in here for button in buttons(message, "hand")), None)
        if hand is None:
            return None
        self._last_mention = mention.id
        rules = self._once_per_match(here, "rules") if mention.channel.parent else None
        return rules or hand

    def _choose_on_panel(self, panel: Message) -> Button | None:
        if self._pressed == (panel, panel.changed_at):
            return None
        if buttons(panel, "quiz", "read"):
            self._rules = self._rules_from_text(panel.text)
        if self._rules and (answers := buttons(panel, "quiz")):
            right = winning_card([answer.card for answer in answers], self._rules)
            return next(answer for answer in answers if answer.card == right)
        if self._rules and buttons(panel, "take"):
            return self._settle(panel, self._rules)
        choices = buttons(panel, "play", "read", "hand", "survey", "answer", "wrote", "reflected")
        choices = choices or [button for button in buttons(panel, "refresh") if button.lit]
        return self._random.choice(choices) if choices else None

    def _rules_from_text(self, text: str) -> Rules:
        """Return the rules whose sheet has this text."""
        _ = language_for(self.user.locale)
        known = (rules for pack in PACKS.values() for rules in pack.rules)
        return next(r for r in known if all(body in text for _, body in sheet_parts(_, r)))

    def _settle(self, panel: Message, rules: Rules) -> Button | None:
        """Points at the winner. In a dispute they may go over to the most fingers, or gesture."""
        seats = buttons(panel, "take", "point")
        signs = buttons(panel, "gesture")
        cards = [sign.card for sign in signs[: len(seats)]]
        if not any(seat.lit for seat in seats):
            return seats[cards.index(winning_card(cards, rules))]
        pointed_at = _POINTED_AT.findall(panel.text)
        if len(pointed_at) < 2:
            return None
        if self._random.random() < self._give_way_chance:
            name = pointed_at[0].replace("\\", "").removeprefix("🤖\u00a0")
            return next((s for s in seats if name in s.label and not s.lit), None)
        return self._random.choice(signs) if self._random.random() < GESTURE_CHANCE else None
