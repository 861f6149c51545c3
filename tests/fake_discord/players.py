"""Simulated people. They know only what Discord has shown them, and press buttons by label."""

import asyncio
import re
import time
from random import Random
from typing import NamedTuple

from bot.demo.simulator.interactions import UPDATE
from bot.demo.simulator.limits import ROW, nested
from bot.platform.emojis import emoji_name
from engine.cards import DECK

# A card's label, or the name of its face.
CARDS = {name: str(card) for card in DECK for name in (str(card), emoji_name(card))}
AFTER_A_REFUSAL = 0.2
LIT = 1


class Played(NamedTuple):
    """A press of a card. It is `accepted` if the answer was a panel without a complaint."""

    user: int
    card: str
    button: str
    accepted: bool


class Crowd:
    """Everyone at play, and what they noticed. Use with `async with`.

    Each table plays a card every `pace` seconds, or as fast as it can. Setting `resting` makes
    everyone put their cards down. `answers` and `handovers` are in seconds: from a card's click to
    its answer, and from the click before a turn to that player's cards lighting up. Whoever is to
    play twice running waits for `double_tap_seconds`, as any person does.
    """

    def __init__(self, discord, *, pace=0.0, seed=0, double_tap_seconds=0.0):
        self.discord, self.pace, self.double_tap_seconds = discord, pace, double_tap_seconds
        self.random = Random(seed)
        self.resting = False
        self.played, self.answers, self.handovers = [], [], []
        self.last_card, self.last_click = {}, {}
        self._tasks = asyncio.TaskGroup()
        self._running = []

    async def __aenter__(self):
        await self._tasks.__aenter__()
        return self

    async def __aexit__(self, *error):
        for task in self._running:
            task.cancel()
        await self._tasks.__aexit__(None, None, None)

    def spawn(self, work):
        self._running.append(self._tasks.create_task(work))
        return self._running[-1]

    def gather(self, count, channel, *, playing=True):
        """New people, looking at the channel. Unless `playing`, they press nothing unbidden."""
        players = [Player(self, channel) for _ in range(count)]
        for player in players if playing else ():
            self.spawn(player.play())
        return players

    def forget(self):
        for noted in (self.played, self.answers, self.handovers):
            noted.clear()


class Player:
    def __init__(self, crowd, channel):
        self.crowd, self.discord = crowd, crowd.discord
        self.user = self.discord.add_user(f"Player {len(self.discord.users) + 1}")
        self.user.on_shown = self._notice
        self.user.on_removed = self._notice_removed
        channel.present.add(self.user)
        self.panel = None
        self.panel_opened_at = 0.0
        self.cards = {}
        self._summons = self._mentioned_in = self._sheet = None
        self._newest = 0
        self._played_at = 0.0
        self._changed = asyncio.Event()

    @property
    def table(self):
        """In the hall, tables share a channel, and only a panel's last line tells them apart."""
        title = re.search(r"Table \d+ · Game \d+", self.panel.text)
        return self.panel.channel, title and title[0]

    def press(self, message, label):
        return self.discord.click(self.user, message, message.buttons[label])

    async def insist(self, message, label):
        """Presses until there is an answer, as one does after "This interaction failed"."""
        while label in message.buttons and message.visible_to(self.user):
            if await (click := self.press(message, label)):
                return click
        return None

    async def command(self, channel, words, **options):
        while not await (asked := self.discord.slash(self.user, channel, words, **options)):
            pass
        return asked

    async def play_card(self, card, button):
        crowd, panel = self.crowd, self.panel
        click = self.discord.click(self.user, panel, button)
        crowd.last_card[self.table] = crowd.last_click[self.table] = click.made_at
        self._played_at = click.made_at
        try:
            if await click:
                crowd.answers.append(click.seconds)
        finally:
            # A complaint stands above the panel's box.
            parts = click.answer_body.get("components") or [{}]
            accepted = click.answer_type == UPDATE and "content" not in parts[0]
            crowd.played.append(Played(self.user.id, card, button, accepted))
        return click

    async def play(self):
        while True:
            self._changed.clear()
            click = await self._move()
            if click is None:
                await self._changed.wait()
            elif click.answer_type != UPDATE:
                await asyncio.sleep(AFTER_A_REFUSAL)

    async def _move(self):
        """Makes the next click and waits for its answer, if there is anything to press."""
        if sheet := self._sheet:
            self._sheet = None
            if (click := await self.insist(sheet, "I have read it")) is not None:
                return click
        if summons := self._summons:
            self._summons = None
            # It is deleted if an earlier one has brought the hand back, which may be to play.
            if (click := await self.insist(summons, "Show hand")) is not None:
                return click
        panel = self.panel
        if panel is None or not panel.visible_to(self.user):
            return None
        if self.cards:
            await self._think()
            if self.cards and self.panel is panel:
                return await self.play_card(*self.crowd.random.choice(list(self.cards.items())))
        elif finger := self._finger():
            await asyncio.sleep(self.crowd.random.uniform(0, self.crowd.pace / 3))
            if self.panel is panel and finger == self._finger():
                click = self.press(panel, finger)
                self.crowd.last_click[self.table] = click.made_at
                await click
                return click
        return None

    async def _think(self):
        crowd = self.crowd
        if crowd.pace:
            # Tables do not play in step with each other.
            now = time.monotonic()
            due = crowd.last_card.get(self.table, 0) + crowd.pace
            await asyncio.sleep(due - now if due > now else crowd.random.uniform(0, crowd.pace))
        if crowd.double_tap_seconds and crowd.last_card.get(self.table) == self._played_at:
            await asyncio.sleep(self._played_at + crowd.double_tap_seconds - time.monotonic())
        while crowd.resting:
            await asyncio.sleep(0.05)

    def _finger(self):
        """The whole table picks the same seat, a different one each round, and points once."""
        if "Take the pile" not in self.panel.buttons:
            return None
        rows = (part for part in nested(self.panel.components) if part["type"] == ROW)
        cards = [row["components"][0] for row in rows if _ends_in_a_tap(row)]
        if any(card["style"] == LIT for card in cards):
            return None
        return cards[int(re.search(r"· Round (\d+)", self.panel.text)[1]) % len(cards)]["label"]

    def _notice(self, message):
        is_new, self._newest = message.id > self._newest, max(message.id, self._newest)
        if message.viewer:
            self._notice_private(message)
        elif is_new and "Show hand" in message.buttons:
            # The hall's board stands under everyone's mention, and a summons may take several.
            if self.user.id in message.pinged or self._mentioned_in is message.channel:
                self._summons, self._mentioned_in = message, None
                self._changed.set()
        elif is_new and self.user.id in message.pinged:
            self._mentioned_in = message.channel

    def _notice_removed(self, message):
        """When a newer panel is taken away again, the one before it is still on the screen."""
        if message is self.panel:
            self.panel = None
            for earlier in message.channel.seen_by(self.user):
                if earlier.viewer:
                    self._notice_private(earlier)

    def _notice_private(self, message):
        buttons, now = message.buttons, message.changed_at
        cards = {CARDS[label]: button for label, button in buttons.items() if label in CARDS}
        if "I have read it" in buttons:
            self._sheet = message
            self._changed.set()
            return
        if message is self.panel:
            if cards and cards != self.cards and self.table in self.crowd.last_click:
                self.crowd.handovers.append(now - self.crowd.last_click[self.table])
        elif "Refresh" in buttons and (self.panel is None or message.id > self.panel.id):
            self.panel, self.panel_opened_at = message, now
        else:
            return
        self.cards = cards
        self._changed.set()


def _ends_in_a_tap(row):
    return row["components"][-1].get("emoji", {}).get("name") == "👀"
