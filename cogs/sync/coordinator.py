"""Turns each saved change into drawing jobs, and sees that what goes missing is made again."""

import logging
from contextlib import suppress
from functools import partial
from math import sqrt

import discord

from bot.matches.records import Match, Room
from bot.matches.rooms import (
    HALL,
    HOME,
    number_in,
    players_in,
    room,
    room_name,
    table_at,
    threads_wanted,
)
from bot.platform.client import Kwikslag
from bot.platform.publisher import Job, Publisher
from bot.platform.rest import UNKNOWN_CHANNEL
from cogs.sync.boards import BoardSync
from cogs.sync.hall import HallSync
from cogs.sync.panels import PanelSync
from cogs.sync.sections import Sections
from cogs.sync.tokens import PanelKey
from engine.actions import State, as_tournament, on_table, stop
from engine.events import Ending, Reminded
from engine.refusals import Refusal
from engine.table import moves, sets
from engine.table.state import Table
from engine.tournament.state import Phase, Tournament
from engine.tournament.views import progress_of

log = logging.getLogger(__name__)

# A lone board rests this many paces between edits. With n boards busy each rests √n times as long,
# so that their share of the global rate limit grows only as √n.
BOARD_PACES = 1.5
# How long the answer to a command waits for the board that should stand above it.
BOARD_PATIENCE_SECONDS = 1.2


class Sync:
    def __init__(self, bot: Kwikslag) -> None:
        self._bot = bot
        self._manager = bot.manager
        self._publisher = Publisher(bot.settings.pace_seconds, self._on_idle, bot.manager.strained)
        self._hall = HallSync(bot, self._on_room_made)
        self.sections = Sections(bot)
        self._boards = BoardSync(bot, self.sections)
        self.panels = PanelSync(bot, self._publisher)
        bot.manager.listener = self

    async def close(self) -> None:
        await self._publisher.close()

    def publish(self, match: Match, before: State | None) -> None:
        state = match.state
        if before and progress_of(before) != progress_of(state):
            before = None
        old = {table.number: table for table in before.tables} if before else {}
        for table in state.tables:
            if table is not (was := old.get(table.number)):
                self.panels.refresh_table(match, table, was)
                self._update_board(
                    match, table.number, urgent=was is None or _changed_seating(was, table)
                )
        for number in {post.news.table for post in match.posts}:
            self._update_board(match, number, urgent=True)
        if state.style.has_hall:
            self.panels.refresh_trainers(match)
            if before is None or _roster(as_tournament(before)) != _roster(match.tournament):
                self._update_board(match, 0, urgent=before is None)
                self._update_hall(match)
        if state.over and not self._publisher.busy(match):
            self._on_idle(match)

    def excuses(self, server: int, user: int) -> bool:
        if self.panels.open.excused(PanelKey(server, user)):
            return True
        match = self._manager.occupying(server, user)
        if match is None:
            return False
        unpinged = {post.news.player for post in match.posts if isinstance(post.news, Reminded)}
        return any(p.user == user and p.number in unpinged for p in match.state.players)

    def redraw(self, match: Match) -> None:
        """Draw everything again, trusting nothing that was on show."""
        self._boards.forget(match)
        self.publish(match, None)

    def catch_up(self, match: Match) -> None:
        """After a start or an absence, draw whatever was left undrawn."""
        self.redraw(match)
        if match.style.has_hall and match.recovered:
            sweep = partial(self._hall.sweep, match, match.tournament)
            self._publisher.schedule(match, ("sweep", 0), sweep)

    def deleted(self, match: Match, name: str, channel: int) -> None:
        self._publisher.schedule(
            match, ("lost", channel), partial(self._handle_deletion, match, name, channel)
        )

    def reopen(self, match: Match, thread: int) -> None:
        self._publisher.schedule(match, ("reopen", thread), partial(self._bot.rest.reopen, thread))

    def readmit(self, match: Match, table: Table, user: int) -> None:
        """Add a player again: without the members intent, leaving a thread goes unseen."""
        room(match, room_name(table)).members.discard(user)
        self._update_board(match, table.number, urgent=True)

    async def move_home(self, match: Match, channel: int) -> None:
        """If a tournament's first channel is gone, its news goes to where the trainer is."""
        if room(match, HOME).cleared and not any(
            r.channel == channel for r in match.rooms.values()
        ):
            match.rooms[HOME] = Room(channel=channel)
            await self._manager.store.save_rooms(match, HOME)
            self.redraw(match)

    async def board_posted(self, match: Match) -> None:
        await self._publisher.finished(match, ("board", 0), BOARD_PATIENCE_SECONDS)

    def _update_board(self, match: Match, number: int, *, urgent: bool) -> None:
        if not match.style.public:
            return

        async def update() -> None:
            name = room_name(table_at(match, number))
            await self._run_in_room(match, name, partial(self._boards.update, match, number))

        crowd = sqrt(max(1, self._publisher.active["board"]))
        # A lobby waits for people, who are watching for their own name.
        in_lobby = (table := table_at(match, number)) is None or not table.set_number
        rest = self._bot.settings.pace_seconds * BOARD_PACES * (1 if in_lobby else crowd)
        self._publisher.schedule(match, ("board", number), update, rest=rest, urgent=urgent)

    def _update_hall(self, match: Match) -> None:
        async def update() -> None:
            await self._hall.update(match, match.tournament)

        if match.style.has_hall:
            # Two targets, since Discord can keep a new thread waiting for minutes.
            for target, job in (
                ("hall", update),
                ("threads", partial(self._hall.make_threads, match)),
            ):
                self._publisher.schedule(
                    match, (target, 0), partial(self._run_in_room, match, HALL, job)
                )

    def _on_room_made(self, match: Match, name: str) -> None:
        self._update_hall(match)
        self.panels.refresh_trainers(match)
        for table in match.state.tables:
            if name in (HALL, room_name(table)):
                self._update_board(match, table.number, urgent=True)

    def _on_idle(self, match: Match) -> None:
        async def retire() -> None:
            if not self._publisher.busy(match):
                self._boards.forget(match)
                # If this cannot be saved, the next start finds nothing left to do and tries again.
                with suppress(Refusal):
                    await self._manager.retire(match)

        if match.state.over:
            self._bot.tasks.spawn(retire())

    async def _run_in_room(self, match: Match, name: str, job: Job) -> None:
        """Run a job that may find its channel deleted."""
        channel = room(match, name).channel
        try:
            await job()
        except discord.NotFound as error:
            if error.code != UNKNOWN_CHANNEL:
                raise
            await self._handle_deletion(match, name, channel)

    async def _handle_deletion(self, match: Match, name: str, channel: int | None) -> None:
        if room(match, name).channel != channel:
            return
        if name == HOME:
            await self._handle_home_deletion(match)
        elif name == HALL and not match.state.over and match.tournament.phase is Phase.ENDED:
            # Someone is tidying up after it.
            await self._manager.act(match.server, match.id, stop)
        else:
            await self._remake(match, name)

    async def _handle_home_deletion(self, match: Match) -> None:
        """A casual table closes with its channel. A tournament plays on in its own."""
        if not match.style.has_hall:
            end = on_table(0, partial(sets.end_game, ending=Ending.NO_CHANNEL))
            await self._manager.act(match.server, match.id, end)
        room(match, HOME).cleared = True
        await self._manager.store.save_rooms(match, HOME)
        await self._boards.discard_posts(match, 0)

    async def _remake(self, match: Match, name: str) -> None:
        wanted = threads_wanted(match.tournament)
        lost = [HALL, *wanted] if name == HALL and wanted else [n for n in wanted if n == name]
        for each in lost:
            log.warning("Making %s of %s again", each, match)
            match.rooms[each] = Room(remade=True)
        for each in lost:
            await self._manager.store.save_rooms(match, each)
            if (table := table_at(match, number_in(each))) and room_name(table) == each:
                for user in players_in(table):
                    self.panels.open.drop(PanelKey(match.server, user))
                hide = on_table(table.number, moves.hide, in_pause=True)
                await self._manager.act(match.server, match.id, hide)
        self._update_hall(match)


def _changed_seating(was: Table, table: Table) -> bool:
    """Changes that a board shows without waiting its turn."""
    return (was.stage, players_in(was)) != (table.stage, players_in(table)) and table.set_number > 0


def _roster(tournament: Tournament) -> object:
    """What the lobby and the hall depend on, apart from the phase."""
    entrants = [(entrant.player, entrant.presence) for entrant in tournament.entrants]
    return entrants, tournament.trainers, tournament.closed
