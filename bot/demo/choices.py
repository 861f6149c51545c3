"""Lists the ways in which the demo can begin. Each sends a command that anyone could type."""

from functools import partial
from random import Random

from bot.demo.page.site import Choice
from bot.demo.people import Habit, SimulatedPerson, buttons, play_daily
from bot.demo.simulator.server import Simulator
from bot.demo.simulator.world import MODERATOR, Channel, User, clock
from bot.platform.client import Kwikslag
from bot.tasks import Tasks

NAMES = (
    *("Noor", "Ben", "Chidi", "Dana", "Emil", "Farah"),
    *("Gus", "Hana", "Ivo", "Jun", "Kira", "Luis", "Mei"),
)
SOLO = "solo"
DAY_SECONDS = 24 * 60 * 60
_SPOILER = "It gives the exercise away: skip it if you may yet take part."
# Time to read the first answer, in the host's pauses.
_PAUSES_BEFORE_THE_START = 3


class Choices:
    def __init__(self, simulator: Simulator, bot: Kwikslag, tasks: Tasks) -> None:
        self._simulator, self._bot, self._tasks, settings = simulator, bot, tasks, bot.settings
        self._pace, self._random = settings.pace_seconds, Random(settings.seed)
        self._regulars: dict[Channel, list[User]] = {}

    def all(self) -> dict[str, Choice]:
        return {
            "game": Choice(
                "Play a game",
                "One set against two computers, in about a minute.",
                "Others can Join, and the host presses Deal.",
                partial(self._send_command, "table start", computers=2, sets=1),
            ),
            "daily": Choice(
                "Play the daily deal",
                "The same cards as four simulated people, and a review of your play.",
                "The others are simulated. Next day, at the top, moves the clock on.",
                self._begin_daily_deal,
                self._move_to_next_day,
            ),
            "card_night": Choice(
                "Join a card night",
                "Three quick games among seven simulated people.",
                "The others are simulated. Press Join, and their host starts.",
                self._hold_card_night,
            ),
            "league": Choice(
                "Run a league",
                "A weekly card night, daily deals and monthly seasons, with you as the admin.",
                "The others are simulated. Next day, at the top, moves the clock on. "
                "Try /tournament panel, /standings, /moderate and /server export.",
                self._begin_league,
                self._play_next_day,
            ),
            SOLO: Choice(
                "Try the solo exercise",
                f"What a trainer's group goes through, in about ten minutes. {_SPOILER}",
                "The solo exercise is private, and each screen names the next step.",
                partial(self._send_command, "tournament solo"),
            ),
            "trainer": Choice(
                "Rehearse as a trainer",
                f"Run the exercise for thirteen simulated people. {_SPOILER}",
                "The players are simulated. The trainer's panel names each next step.",
                self._rehearse,
            ),
        }

    def _send_command(self, words: str, channel: Channel, user: User, **options: object) -> None:
        self._simulator.slash(user, channel, words, **options)

    def _begin_daily_deal(self, channel: Channel, visitor: User) -> None:
        self._regulars[channel] = self._add_users(channel, 4)
        self._send_command("daily", channel, visitor)
        self._let_regulars_play(channel)

    def _move_to_next_day(self, channel: Channel, visitor: User) -> None:
        self._play_next_day(channel, visitor)
        self._send_command("daily", channel, visitor)

    def _begin_league(self, channel: Channel, admin: User) -> None:
        self._regulars[channel] = [person.user for person in self._add_people(channel, 5)]
        self._tasks.spawn(self._set_up_league(channel, admin))

    async def _set_up_league(self, channel: Channel, admin: User) -> None:
        (cards, champion), slash = channel.guild.plain_roles, self._simulator.slash
        await slash(admin, channel, "server timezone", zone="UTC")
        await slash(admin, channel, "server seasons", length="monthly", champion=champion)
        night = {"name": "Friday cup", "games": 2, "starts": "friday 20:00", "repeat": "weekly"}
        await slash(admin, channel, "tournament open", ping=cards, **night)

    def _play_next_day(self, channel: Channel, visitor: User) -> None:
        clock.ahead += DAY_SECONDS
        self._tasks.spawn(self._wake_timers())
        self._let_regulars_play(channel)

    async def _wake_timers(self) -> None:
        """They wait by the machine's clock, which has not moved."""
        await self._bot.time_of_day.refresh()
        for match in self._bot.manager.live():
            self._bot.manager.timers.now(match)

    def _let_regulars_play(self, channel: Channel) -> None:
        for user in self._regulars[channel]:
            self._tasks.spawn(play_daily(self._simulator, channel, user, self._pace, self._random))

    def _rehearse(self, channel: Channel, trainer: User) -> None:
        people = self._add_people(channel, 13)
        for person, habit in zip(reversed(people), Habit, strict=False):
            person.habit = habit
        self._send_command("tournament create", channel, trainer, games=3, minutes=2)

    def _hold_card_night(self, channel: Channel, visitor: User) -> None:
        host, *_ = self._add_people(channel, 7)
        channel.guild.grant(host.user, MODERATOR)
        self._send_command("tournament open", channel, host.user, games=3)
        self._tasks.spawn(self._start_once_joined(channel, host, visitor))

    async def _start_once_joined(
        self, channel: Channel, host: SimulatedPerson, visitor: User
    ) -> None:
        while not any(m.viewer and buttons(m, "leave") for m in channel.seen_by(visitor)):
            await host.pause()
        for _ in range(_PAUSES_BEFORE_THE_START):
            await host.pause()
        starts = (b for m in channel.seen_by(host.user) for b in buttons(m, "begin"))
        if start := next(starts, None):
            await self._simulator.click(host.user, start.message, start.id)

    def _add_users(self, channel: Channel, count: int) -> list[User]:
        guild = channel.guild
        taken = {member.name.casefold() for member in guild.members}
        names = [name for name in NAMES if name.casefold() not in taken][:count]
        users = [self._simulator.add_user(name, guild.locale) for name in names]
        guild.members += users
        return users

    def _add_people(self, channel: Channel, count: int) -> list[SimulatedPerson]:
        guild, users = channel.guild, self._add_users(channel, count)
        people = [
            SimulatedPerson(self._simulator, guild, u, self._pace, self._random) for u in users
        ]
        for person in people:
            self._tasks.spawn(person.play())
        return people
