"""In public an exercise has a lobby, a hall and threads, and the messages in them."""

import secrets
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.matches.records import Match
from bot.matches.rooms import HOME, home_channel, players_in, room
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.markup import lines
from bot.platform.message import Screen
from bot.platform.sync.boards import nonce_for
from bot.platform.sync.coordinator import Sync
from bot.platform.sync.drawing import shared_formatter
from bot.platform.sync.mentions import BATCH_PACES, mention_pages
from bot.platform.sync.wanted import BOARD, MENTIONS, NEWS, Board, Wanted
from cogs.exercise.hall import HALL_JOB, Hall
from cogs.exercise.rooms import HALL, TRAINERS, obsolete_threads, room_for, room_name
from cogs.exercise.screens import exercise_text, hall, lobby, news
from cogs.exercise.screens.table import practice_board
from cogs.exercise.secrecy import spoils_in_public
from cogs.exercise.sections import Sections
from cogs.exercise.threads import Threads, missing_threads, next_member_change
from engine.actions import Action, on_table
from engine.events import Called, News, StoppedBy, TableNews
from engine.exercise import bell, trainer
from engine.exercise.events import Need, Section, Shown, SpeechReturned, TrainerAdded, TrainerNeeded
from engine.exercise.state import Exercise, Phase
from engine.exercise.views import overview, progress
from engine.table import moves
from engine.table.state import Stage, Table
from engine.table.views import table_view

# A server seems to allow 6 changes of thread members in 5 seconds.
MEMBER_PACES = 1


class Messages:
    def __init__(self, bot: Kwikslag, sync: Sync, sections: Sections) -> None:
        self._bot = bot
        self._sync = sync
        self._sections = sections
        self._hall = Hall(bot, sync)
        self.threads = Threads(bot, sync)
        self._run_id = secrets.token_hex(6)
        # These hold the IDs of the matches that still need attention after a restart.
        loaded = {match.id for match in bot.manager.live()}
        self._restart_unannounced, self._hall_uncleaned = set(loaded), set(loaded)

    def wanted(self, match: Match[Exercise]) -> Iterator[Wanted]:
        exercise = match.state
        if exercise.awaits_trainer:
            self._restart_unannounced.discard(match.id)
            yield from _while_awaiting_trainer(exercise)
            return
        yield from self._channels(match)
        yield Wanted(
            BOARD,
            HOME,
            version=(exercise.entrants, exercise.trainers),
            board=Board(
                lambda fmt: lobby.lobby(fmt, overview(exercise)), unique_buttons=(("join",),)
            ),
            news=True,
        )
        if room(match, HOME).survey_post and exercise.phase is not Phase.SURVEY:
            yield Wanted("invitation", HOME, task=partial(self._withdraw_invitation, match))
        if not exercise.over:
            yield from self._in_hall(match)
        if match.id in self._restart_unannounced:
            yield Wanted("restart", HOME, task=partial(self._announce_restart, match))

    def _channels(self, match: Match[Exercise]) -> Iterator[Wanted]:
        """Each is a job of its own, since Discord can keep a new thread waiting for minutes."""
        exercise, threads = match.state, self.threads
        people = exercise.entrants, exercise.trainers
        yield Wanted(*HALL_JOB, version=people, task=partial(self._hall.update, match))
        if room(match, HALL).channel and (missing := missing_threads(match)):
            yield Wanted("threads", HALL, missing, task=partial(threads.make, match))
        if past := obsolete_threads(match):
            yield Wanted("past threads", HALL, past, task=partial(threads.delete_obsolete, match))
        if change := next_member_change(match):
            job = partial(threads.change_member, match, change)
            task = partial(self._sync.run_in_room, match, change.thread, job)
            yield Wanted("members", HALL, change, cooldown=MEMBER_PACES, batched=True, task=task)

    def _in_hall(self, match: Match[Exercise]) -> Iterator[Wanted]:
        exercise = match.state
        if room(match, TRAINERS).channel:
            yield Wanted(NEWS, TRAINERS, cooldown=BATCH_PACES, batched=True, news=True)
        if exercise.phase is Phase.LEARNING:
            ready = (t for t in exercise.tables if room(match, room_name(t)).channel)
            yield from (_practice_thread(match, table) for table in ready)
        if not (channel := room(match, HALL).channel):
            return
        if exercise.game:
            yield Wanted(
                MENTIONS,
                HALL,
                urgent_version=channel,
                cooldown=BATCH_PACES,
                task=partial(self._prepare_hall, match, channel),
                board=Board(
                    lambda fmt: hall.hall_board(fmt, progress(match.state), home_channel(match))
                ),
                news=True,
                once_shown=lambda: None if match.state.visible else bell.show_hall,
                mentions=True,
            )
        elif match.id in self._hall_uncleaned:
            yield Wanted(MENTIONS, HALL, task=partial(self._clean_hall, match, channel))
        if match.recovered:
            yield Wanted("stray threads", HALL, task=partial(self.threads.delete_unrecorded, match))

    async def _prepare_hall(self, match: Match[Exercise], channel: int) -> None:
        """Everyone is mentioned once, above the hall's first board."""
        await self._clean_hall(match, channel)
        exercise, here = match.state, room(match, HALL)
        if exercise.in_play and not (here.board or here.boards):
            everyone = {user for table in exercise.tables for user in players_in(table)}
            pages = mention_pages(everyone, everyone)
            await self._bot.rest.send_pages(channel, pages, nonce_for(self._run_id, channel))
            self._sync.mentions.note_mentioned(match, channel, everyone)

    async def _clean_hall(self, match: Match[Exercise], channel: int) -> None:
        """Delete what an earlier run left under the board, or sent after the last one saved."""
        if match.id not in self._hall_uncleaned:
            return
        for message in await self._bot.rest.own_messages(channel):
            plain = message.type is discord.MessageType.default
            if plain and message.id > (room(match, HALL).board or 0):
                await self._bot.rest.delete(channel, message.id)
        self._hall_uncleaned.discard(match.id)

    async def _announce_restart(self, match: Match[Exercise]) -> None:
        """The trainers' panels died with the last run, and go on looking live."""
        if match.state.under_way and match.id in self._restart_unannounced:
            tell = partial(trainer.call_trainers, need=Need.RESTARTED)
            await self._bot.manager.act(match.server, match.id, tell)
        self._restart_unannounced.discard(match.id)

    async def _withdraw_invitation(self, match: Match[Exercise]) -> None:
        """The survey has closed, so the final standings are drawn again without it."""
        here, fmt = room(match, HOME), shared_formatter(self._bot, match)
        if here.survey_post and (channel := home_channel(match)):
            screen = await self._sections.screen(fmt, match, Section.STANDINGS, 0)
            await self._bot.rest.edit(channel, here.survey_post, screen)
        here.survey_post = None
        await self._sync.save_rooms(match, HOME)

    async def draw_news(self, fmt: Formatter, match: Match[Exercise], event: News) -> Screen | None:
        exercise = match.state
        if not exercise.announces(event):
            return None
        match event:
            case TrainerAdded():
                return news.trainer_added(fmt, event.user)
            case Called() | TrainerNeeded():
                private = room_for(match, event) != HOME
                return news.for_trainers(fmt, event, overview(exercise), private=private)
            case StoppedBy():
                return news.stopped_by(fmt, event.user, exercise.trainers)
            case SpeechReturned():
                return Screen(content=fmt._(exercise_text.MAY_TALK))
            case Shown(section):
                # Another exercise may have got players while this was waiting.
                if section is not Section.STANDINGS and spoils_in_public(self._bot, match):
                    return None
                return await self._sections.screen(fmt, match, section, event.page)
            case TableNews():
                players = {player.number: player for player in exercise.players}
                view = table_view(exercise.table(event.table))
                return news.in_practice(fmt, event, view, players)
        return None


def _practice_thread(match: Match[Exercise], table: Table) -> Wanted:
    def draw(fmt: Formatter) -> Screen:
        screen = practice_board(fmt, table_view(table), progress(match.state))
        # This one mention brings the whole table into its private thread.
        players = tuple(sorted(players_in(table)))
        return (
            replace(screen, content=news.welcome(fmt, players), pings=players)
            if players
            else screen
        )

    def show() -> Action[Any] | None:
        action = partial(moves.show, game=table.game)
        return None if table.visible else on_table(table.number, action, is_move=False)

    return Wanted(
        BOARD,
        room_name(table),
        version=(table,),
        urgent_version=(table.stage, players_in(table)),
        board=Board(draw, unique_buttons=(("hand", 0),), in_play=table.stage is Stage.PLAYING),
        news=True,
        once_shown=show,
    )


def _while_awaiting_trainer(exercise: Exercise) -> Iterator[Wanted]:
    """After a long outage only the two boards are edited, since edits notify nobody."""

    def with_pause_notice(fmt: Formatter, screen: Screen) -> Screen:
        _ = fmt._
        how = _("A trainer can resume or stop this tournament with `/tournament panel`.")
        return replace(screen, notice=lines(exercise_text.pause(fmt, progress(exercise)), how))

    def in_lobby(fmt: Formatter) -> Screen:
        return with_pause_notice(fmt, lobby.lobby(fmt, overview(exercise)))

    def in_hall(fmt: Formatter) -> Screen:
        return with_pause_notice(fmt, hall.hall_board(fmt, progress(exercise), None))

    yield Wanted(BOARD, HOME, board=Board(in_lobby, edit_only=True))
    if exercise.game:
        yield Wanted(MENTIONS, HALL, board=Board(in_hall, edit_only=True))
