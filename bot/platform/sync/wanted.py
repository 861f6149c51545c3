"""A kind of play uses these values to say what should exist on Discord."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.platform.formatter import Formatter
from bot.platform.message import Screen
from bot.platform.sync.jobs import Job
from engine.actions import Action

# The names of the jobs that tell a whole channel something.
BOARD = "board"
NEWS = "news"
MENTIONS = "mentions"
PUBLIC_JOBS = (BOARD, NEWS, MENTIONS)


@dataclass(frozen=True, slots=True)
class Board:
    """A board is a public message that is edited whenever `draw` gives another screen."""

    draw: Callable[[Formatter], Screen]
    # The verb and arguments of buttons that only this message has. They find it after a crash.
    unique_buttons: tuple[tuple[str | int, ...], ...] = ()
    # It changes with every card, so it slows down among many boards and is replaced when old.
    in_play: bool = False
    # If Discord refuses its first message, the match is closed, since nobody could join.
    essential: bool = False
    # It is not sent, nor sent again if it was deleted.
    edit_only: bool = False
    # A room's second board has a record of its own by this name, and a new message for each game.
    record: str | None = None
    game: int = 0


@dataclass(frozen=True, slots=True)
class Wanted:
    """This is one job in one room. It runs when first wanted, and again when `version` changes.

    It then waits for `cooldown` paces before it runs again. A change of `urgent_version` cuts that
    short, and so does news, unless the job is `batched`. Its parts are done in their order here.
    """

    name: str
    room: str
    version: object = None
    urgent_version: object = None
    # If it is None, a board's cooldown depends on its age and on how many boards are busy.
    cooldown: float | None = None
    batched: bool = False

    # Work that only the kind knows how to do, such as making a channel.
    task: Job | None = None
    board: Board | None = None
    # Post the news that waits in the outbox for this room.
    news: bool = False
    # It returns the action, if any, that tells the engine that all this can now be seen.
    once_shown: Callable[[], Action[Any] | None] | None = None
    # Mention the players who are late or have no panel.
    mentions: bool = False
