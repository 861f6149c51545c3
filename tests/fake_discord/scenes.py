"""Casual tables and tournaments, set up and run the way that people would."""

import asyncio
from contextlib import suppress

from bot.demo.simulator.world import MODERATOR
from tests.fake_discord.players import CARDS
from tests.fake_discord.process import until

PATIENCE = 120


def posts(channel, words):
    """The public messages that hold these words."""
    return [m for m in channel.messages.values() if not m.viewer and words in m.text]


class Table:
    """A channel of its own, with people in it."""

    def __init__(self, crowd, guild, people=4, *, playing=True):
        self.channel = crowd.discord.add_channel(guild)
        self.players = crowd.gather(people, self.channel, playing=playing)
        self.host = self.players[0]
        self.board = self.result = None
        self.finished = 0
        self._ended = asyncio.Event()
        onlooker = crowd.discord.add_user("Onlooker")
        onlooker.on_shown = self._notice
        self.channel.present.add(onlooker)

    async def open(self, **options):
        await self.host.command(self.channel, "table start", **options)
        await until(lambda: self.board, PATIENCE)
        for player in self.players[1:]:
            await player.insist(self.board, "Join")

    async def deal(self, **options):
        await self.open(**options)
        await self.host.insist(self.board, "Deal")
        return self

    async def end(self, seconds=PATIENCE):
        """Waits for the game's result to be posted."""
        await asyncio.wait_for(self._ended.wait(), seconds)

    @property
    def over(self):
        return self._ended.is_set()

    async def again(self):
        self._ended.clear()
        await self.host.insist(self.result, "Play again")

    async def play_on(self, wanted=lambda: True, seconds=None):
        """One game after another, for as long as that is wanted."""
        await self.end(seconds)
        while wanted():
            await self.again()
            await self.end(seconds)

    def _notice(self, message):
        if message.text.startswith("Result"):
            self.result = message
            self.finished += 1
            self._ended.set()
        elif self.board is None or message.id > self.board.id:
            self.board = message if {"Deal", "Rules"} & message.buttons.keys() else self.board


class Tournament:
    def __init__(self, crowd, guild, people):
        self.crowd, self.guild = crowd, guild
        self.channel = crowd.discord.add_channel(guild)
        self.players = crowd.gather(people, self.channel)
        [self.trainer] = crowd.gather(1, self.channel, playing=False)
        guild.grant(self.trainer.user, MODERATOR)

    async def open(self, **options):
        await self.trainer.command(self.channel, "tournament create", **options)
        [lobby] = await until(lambda: posts(self.channel, "Press **Join**"), PATIENCE)
        await asyncio.gather(*(player.insist(lobby, "Join") for player in self.players))

    async def next(self):
        """Returns the press that did it. One without an answer may have counted all the same."""
        asked = self.crowd.discord.slash(self.trainer.user, self.channel, "tournament next")
        if await asked and "Confirm" in asked.original.buttons:
            asked = await self.trainer.insist(asked.original, "Confirm")
        return asked

    @property
    def hall(self):
        return next((channel for channel in self.guild.channels.values() if channel.topic), None)

    def seated(self, words):
        """Whether everyone holds a hand in the game whose panels have these words."""
        return all(
            p.panel and words in p.panel.text and p.panel.visible_to(p.user) for p in self.players
        )

    def cards_played(self):
        users = {player.user.id for player in self.players}
        return sum(card.accepted and card.user in users for card in self.crowd.played)

    async def run(self, games=2, cards=12):
        """From lobby to close, moving on whenever all are seated and some cards were played."""
        await self.open(games=games, minutes=0)
        phases = ["Practice", *(f"Game {game} of" for game in range(1, games + 1))]
        for words in phases:
            await self._move_on()
            await until(lambda words=words: self.seated(words), PATIENCE, every=0.05)
            enough = self.cards_played() + cards
            await until(lambda enough=enough: self.cards_played() >= enough, PATIENCE, every=0.05)
        await self._move_on()
        await until(lambda: posts(self.channel, "Final standings"), PATIENCE)
        await self.close()

    async def _move_on(self):
        """By the panel's button, which can safely be pressed again after a failure."""
        self.trainer.panel = None
        while self.trainer.panel is None:
            await self.trainer.command(self.channel, "tournament panel")
            await asyncio.sleep(0.1)
        panel = self.trainer.panel
        button = next(button for button in panel.buttons.values() if ":next:" in button)
        while not await self.crowd.discord.click(self.trainer.user, panel, button):
            pass
        await self.trainer.insist(panel, "Confirm")

    async def close(self):
        # The first stops it, and the second closes it. Any further one is refused.
        for _ in range(2):
            asked = await self.trainer.command(self.channel, "tournament stop")
            await self.trainer.insist(asked.original, "Confirm")
        await until(lambda: not any(c.topic for c in self.guild.channels.values()), PATIENCE)


class OpenTournament:
    """Its host does not play."""

    def __init__(self, crowd, guild, people):
        self.crowd = crowd
        self.channel = crowd.discord.add_channel(guild)
        self.players = crowd.gather(people, self.channel)
        [self.host] = crowd.gather(1, self.channel, playing=False)
        guild.grant(self.host.user, MODERATOR)

    async def open(self, **options):
        await self.host.command(self.channel, "tournament open", **options)
        lobbies = await until(lambda: posts(self.channel, "Join or leave"), PATIENCE)
        await asyncio.gather(*(player.insist(lobbies[0], "Join") for player in self.players))
        await self.host.insist(lobbies[0], "Start")

    def holding(self, game):
        """Whether everyone has a panel of this game."""
        return all(p.panel and f"· Game {game} of" in p.panel.text for p in self.players)

    async def end(self):
        await until(lambda: posts(self.channel, "Final standings"), 3 * PATIENCE, every=0.1)


async def play_daily(player, channel, pause=0.0, cards=27):
    """Plays today's deal, or so many cards of it, and insists after every failure."""
    crowd = player.crowd
    panel = None
    while cards:
        if panel is None or not panel.buttons:
            asked = await player.command(channel, "daily")
            # If the bot dies after deferring, the message never gets its buttons.
            with suppress(TimeoutError):
                await until(lambda asked=asked: asked.original.buttons, 10)
            panel = player.panel = asked.original
            continue
        lit = [(CARDS[label], id_) for label, id_ in panel.buttons.items() if label in CARDS]
        if lit:
            await player.play_card(*crowd.random.choice(lit))
            cards -= crowd.played[-1].accepted
        elif "Play" in panel.buttons:
            await player.press(panel, "Play")
        else:
            break
        await asyncio.sleep(pause)
    return panel
