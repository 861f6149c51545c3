"""A card night has these public messages: a lobby, news, mentions and sometimes a board."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from bot.matches.manager import Manager
from bot.matches.records import Match
from bot.matches.rooms import HOME, home_channel, room
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.markup import role_link
from bot.platform.message import Screen
from bot.platform.sync.boards import BOARD_PACES, button_ids
from bot.platform.sync.drawing import shared_formatter
from bot.platform.sync.mentions import BATCH_PACES
from bot.platform.sync.wanted import BOARD, MENTIONS, NEWS, Board, Wanted
from cogs.card_night.listing import LISTING, Listing
from cogs.card_night.screens import changes, lobby, news
from cogs.card_night.screens.board import only_table
from engine.actions import Action
from engine.card_night import games, scores
from engine.card_night.events import (
    Begun,
    GameScored,
    NightEnded,
    Rescheduled,
    StartedBy,
    StartsSoon,
)
from engine.card_night.state import CardNight
from engine.card_night.views import night_view, winners_of
from engine.events import News, StoppedBy
from engine.players import Player
from engine.table.state import Stage, Table
from engine.table.views import table_view

ONLY_TABLE = "table 1"


def wanted(bot: Kwikslag, match: Match[CardNight], listing: Listing) -> Iterator[Wanted]:
    """Lobby and news are separate jobs, since Discord can delay the edit of an old message."""
    night = match.state
    yield Wanted(
        BOARD,
        HOME,
        version=(night.entrants, night.hosts),
        board=Board(partial(_lobby, bot, match, night), unique_buttons=(("join",),)),
    )
    if listing.is_wanted(match):
        yield Wanted(LISTING, HOME, task=partial(listing.update, match))
    only = night.tables[0] if len(night.tables) == 1 else None
    yield Wanted(
        NEWS,
        HOME,
        version=(only,),
        urgent_version=night.announced,
        cooldown=BOARD_PACES,
        board=_board(only, night.options.games) if only else None,
        news=True,
        once_shown=partial(_note_announced, match, len(night.scored)),
    )
    if night.warned and not night.game:
        yield Wanted("last call", HOME, task=partial(_make_last_call, bot, match))
    if night.game:
        yield Wanted(MENTIONS, HOME, cooldown=BATCH_PACES, mentions=True)


def _lobby(bot: Kwikslag, match: Match, night: CardNight, fmt: Formatter) -> Screen:
    """A lobby that is posted again, after someone deleted it, pings nobody."""
    screen, ping = lobby.lobby(fmt, night_view(night)), night.options.ping
    guild = bot.get_guild(match.server)
    role = guild.get_role(ping.role or match.server) if guild and ping else None
    if not (ping and role and night.in_lobby):
        return screen
    pinged = (role.mentionable or ping.any_role) and not room(match, HOME).boards
    return replace(screen, content=role_link(ping.role), ping_role=ping.role if pinged else None)


def _board(table: Table, games: int) -> Board:
    """A night of one table gets a new board for each game."""
    return Board(
        lambda fmt: only_table(fmt, table_view(table), games),
        unique_buttons=(("hand", table.game),),
        in_play=table.stage is Stage.PLAYING,
        record=ONLY_TABLE,
        game=table.game,
    )


def _note_announced(match: Match[CardNight], game: int) -> Action[Any] | None:
    """The next game is dealt only after this, so that panels sent anew stand below the news."""
    waiting = any(isinstance(post.news, GameScored) for post in match.posts)
    if waiting or match.state.announced:
        return None
    return partial(games.mark_announced, game=game)


async def _make_last_call(bot: Kwikslag, match: Match[CardNight]) -> None:
    """Edit the message that called the players, shortly before the first deal."""
    if (channel := home_channel(match)) is None:
        return
    call = news.call_to_play(shared_formatter(bot, match), night_view(match.state))
    ids = {button.id for row in call.rows for button in row}
    for message in await bot.rest.own_messages(channel):
        if button_ids(message) == ids:
            await bot.rest.edit(channel, message.id, replace(call, content=message.content))


def _free_to_come(manager: Manager, match: Match, people: Iterable[Player]) -> list[int]:
    """Whoever must be kept from other rules is not called to a night that they cannot play."""
    own = ((p.user, manager.occupying(match.server, p.user)) for p in people if p.user)
    return [user for user, busy in own if not (busy and busy.state.keeps_secret)]


def draw_news(
    fmt: Formatter, manager: Manager, match: Match[CardNight], event: News
) -> list[Screen]:
    night = match.state
    view = night_view(night)
    winners = winners_of(night, view.scored)
    match event:
        case Begun() if not (view.game or view.ending):
            called = [player for player in view.people if player.number in event.players]
            return news.start_messages(fmt, view, _free_to_come(manager, match, called))
        case StartsSoon() if night.in_lobby and event.starts == view.options.starts:
            return changes.reminder(fmt, view, _free_to_come(manager, match, view.people))
        case Rescheduled() if night.in_lobby and event.starts == view.options.starts:
            return changes.new_time(fmt, view, event, [p.user for p in view.people if p.user])
        case GameScored() if event.game == view.scored:
            return [news.game_scored(fmt, view, winners)]
        case StoppedBy() | StartedBy():
            return news.moderator_notice(fmt, view, event, list(night.owners))
        case NightEnded():
            return [news.podium(fmt, view, scores.awards(night))]
    return []
