"""An open tournament's messages: its lobby, its news, any board, and its players' panels."""

from functools import partial
from typing import Protocol

import discord

from bot.matches.manager import Manager
from bot.matches.records import Match
from bot.matches.rooms import HOME, home_channel
from bot.platform.errors import is_rejection
from bot.platform.publisher import Job, Name
from cogs.sync.boards import BOARD_PACES, BoardSync
from cogs.sync.panels import NEWS_JOB, PanelSync
from cogs.sync.posts import PostSync
from cogs.sync.summons import BATCH_PACES, Summons
from engine.actions import on_tournament
from engine.card_night import games
from engine.events import GameScored
from engine.exercise.state import Tournament


class Schedule(Protocol):
    def __call__(
        self, match: Match, name: Name, job: Job, *, paces: float = 0, urgent: bool = False
    ) -> None: ...


class OpenTournamentSync:
    """Lobby and news are jobs of their own: Discord can keep an old message's edit waiting."""

    def __init__(
        self,
        manager: Manager,
        boards: BoardSync,
        posts: PostSync,
        panels: PanelSync,
        summons: Summons,
        schedule: Schedule,
    ) -> None:
        self._manager = manager
        self._boards = boards
        self._posts = posts
        self._panels = panels
        self._summons = summons
        self._schedule = schedule

    def publish(self, match: Match, before: Tournament | None) -> None:
        """Without `before`, everything is drawn."""
        now = match.tournament
        if before and before.open.postponed != now.open.postponed:
            before = None
        people_changed = before is None or before.entrants != now.entrants
        if people_changed:
            lobby = partial(self._draw_lobby, match)
            paces = self._boards.paces(match, HOME)
            self._schedule(match, ("board", HOME), lobby, paces=paces, urgent=not before)
        urgent = bool(match.posts) or not (before and now.open.announced)
        if urgent or len(now.tables) == 1:
            news = partial(self._post, match)
            self._schedule(match, NEWS_JOB, news, paces=BOARD_PACES, urgent=urgent)
        if now.warned and not now.game and before is None:
            self._schedule(match, ("last call", HOME), partial(self._posts.make_last_call, match))
        old = {table.number: table for table in before.tables} if before else {}
        for table in now.tables:
            if table is not (was := old.get(table.number)):
                self._panels.refresh_table(match, table, was)
        if before is None:
            self._panels.refresh_users(match, now.names)
        elif people_changed:
            changed = set(before.entrants) ^ set(now.entrants)
            self._panels.refresh_users(match, {e.player.user for e in changed if e.player.user})
        self.summon(match)

    def summon(self, match: Match) -> None:
        if match.state.game and (channel := home_channel(match)):
            job = partial(self._summons.update, match, channel)
            urgent = match.state.over or self._summons.is_due(match)
            self._schedule(match, ("summons", HOME), job, paces=BATCH_PACES, urgent=urgent)

    async def _draw_lobby(self, match: Match) -> None:
        if home_channel(match):
            await self._boards.update(match, HOME)

    async def _post(self, match: Match) -> None:
        """The next game is dealt only then, so that panels sent anew stand below this news."""
        game = len(match.tournament.open.scored)
        try:
            if channel := home_channel(match):
                await self._boards.update_only_table(match, channel)
        except discord.HTTPException as error:
            if is_rejection(error):
                await self._posts.send(match, HOME)
            raise
        await self._posts.send(match, HOME)
        waiting = any(isinstance(post.news, GameScored) for post in match.posts)
        if not (waiting or match.tournament.open.announced):
            announced = on_tournament(partial(games.note_announced, game=game))
            await self._manager.act(match.server, match.id, announced)
