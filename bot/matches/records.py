"""The bot keeps these records about servers and matches, around the engine's state."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from hashlib import sha256
from typing import Generic, NamedTuple, Self, TypeGuard
from zoneinfo import ZoneInfo

from typing_extensions import TypeVar

from bot.matches.clock import Clock
from engine.events import News
from engine.match import MatchState

# A plain `Match` is one of any kind.
S = TypeVar("S", bound=MatchState, default=MatchState, covariant=True)
K = TypeVar("K", bound=MatchState)

# The channel of a match that was not created in one.
NO_CHANNEL = 0


@dataclass(frozen=True, slots=True)
class Server:
    """Only a monthly season has the time of day at which it ends. Its podium goes to a channel."""

    id: int
    sheet: int = 1
    season: int = 1
    language: str | None = None
    zone: str | None = None
    season_ends: float | None = None
    season_channel: int | None = None
    champion_role: int | None = None

    @property
    def zone_or_utc(self) -> ZoneInfo:
        return ZoneInfo(self.zone or "UTC")

    def end_of_month(self, time_of_day: float) -> float:
        now = datetime.fromtimestamp(time_of_day, self.zone_or_utc)
        later = now.replace(day=1) + timedelta(days=31)
        return datetime(later.year, later.month, 1, tzinfo=self.zone_or_utc).timestamp()

    def at(self, time_of_day: float) -> Self:
        """Return it in the season that is due. However long ago the last one ended, that is one."""
        if self.season_ends is None or time_of_day < self.season_ends:
            return self
        return replace(self, season=self.season + 1, season_ends=self.end_of_month(time_of_day))

    def in_zone(self, zone: str) -> Self:
        """A monthly season still ends with the same month."""
        moved = replace(self, zone=zone)
        mid_month = self.season_ends and self.season_ends - timedelta(days=15).total_seconds()
        return replace(moved, season_ends=mid_month and moved.end_of_month(mid_month))


@dataclass(frozen=True, slots=True)
class Post:
    """A post is news in the outbox. If `recovered`, an earlier run may have posted it already."""

    id: str
    news: News
    made_at: float
    recovered: bool = False


@dataclass(slots=True)
class Room:
    """A room is a channel or thread, with what a match has put in it.

    Its `members` are known to have been given access, `guests` are all who may have it, and
    `refused` are those whom Discord would not add or remove. It is `writable` if the bot may not
    make it `read_only`. A `cleared` room is not to be used again.
    """

    channel: int | None = None
    board: int | None = None
    boards: int = 0
    # The game that its board shows, if it has a new one for each.
    game: int = 0
    members: set[int] = field(default_factory=set)
    guests: set[int] = field(default_factory=set)
    refused: set[int] = field(default_factory=set)
    read_only: bool = False
    writable: bool = False
    remade: bool = False
    cleared: bool = False
    # A message that invites people to a survey, and must be edited when that closes.
    survey_post: int | None = None


class DiscordError(NamedTuple):
    """This is Discord's answer to a call that it refused."""

    code: int
    text: str


@dataclass(slots=True, weakref_slot=True)
class Match(Generic[S]):
    """A match is one instance of a kind of play, such as a casual game.

    Its `id` is that of the interaction that created it, and it counts in the `season` of its first
    deal. The database and the log say `game` for it, as they did when they were released.
    """

    id: int
    server: int
    channel: int
    state: S
    season: int | None = None
    clock: Clock = field(default_factory=Clock)
    posts: list[Post] = field(default_factory=list)
    rooms: dict[str, Room] = field(default_factory=dict)
    recovered: bool = False
    failures: int = 0
    # Each is kept under the name of the job that met it, until that job succeeds.
    discord_errors: dict[tuple[str, int | str], DiscordError] = field(default_factory=dict)
    # The error that kept its first board from being sent, and so closed it.
    closed_by: DiscordError | None = None

    def __str__(self) -> str:
        return f"game {self.id} in server {self.server}"


class Asker(NamedTuple):
    server: int
    channel: int
    user: int


def derived_id(origin: str) -> int:
    """Return a match ID that a restart finds again. Discord's own stay below it until 2049."""
    return 2**62 + int.from_bytes(sha256(origin.encode()).digest()) % 2**62


def is_of(match: Match, kind: type[K]) -> TypeGuard[Match[K]]:
    return isinstance(match.state, kind)
