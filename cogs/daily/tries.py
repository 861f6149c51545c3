"""A person has one try at a day. It holds no seat and no channel, and ends with the day."""

from collections.abc import Iterable

from bot.matches.policy import Appointment
from bot.matches.records import NO_CHANNEL, Asker, Match, derived_id
from bot.platform.formatter import Formatter
from bot.platform.kind import Kind
from bot.platform.requests.request import Request
from bot.platform.sync.wanted import Wanted
from bot.storage import daily, totals
from bot.storage.database import Write
from cogs.daily.days import DayKind
from cogs.daily.screens.text import out_of
from engine.actions import Action, wait
from engine.daily import playing
from engine.daily.state import DailyTry, Day
from engine.errors import UserError
from engine.events import Ending
from engine.players import Person, keyed_hash
from engine.step import Step

# If the bot was away this soon before midnight, people may have been kept from finishing.
LAST_HOUR = 60 * 60


def _try_id(day: Day, user: int) -> int:
    """Even someone who was erased has the same ID for the rest of the day, so no second try."""
    return derived_id(keyed_hash(user, day.key))


class TryKind(Kind[DailyTry]):
    state = DailyTry
    live_panels = False
    most_in_progress = 2000

    async def find(self, day: Match[Day], user: int) -> Match[DailyTry] | None:
        """The day must not be over."""
        try_id = _try_id(day.state, user)
        if not await self.manager.store.has(try_id):
            return None
        return await self.manager.get_of(DailyTry, day.server, try_id)

    async def find_or_begin(self, request: Request, day: Match[Day]) -> Match[DailyTry]:
        def build(step: Step) -> DailyTry:
            return playing.begin(step, day=day.state, day_id=day.id, person=request.person)

        try_id = _try_id(day.state, request.user)
        try:
            found = await self.find(day, request.user)
            return found or await self.manager.create(try_id, day.server, NO_CHANNEL, build)
        except UserError:
            # Another press of theirs may have been quicker.
            if found := await self.find(day, request.user):
                return found
            raise

    def unless_over(self, match: Match[DailyTry], action: Action[DailyTry]) -> Action[DailyTry]:
        """After midnight, any action only ends the try, even if its timer has not yet done so."""
        clock, state = match.clock, match.state
        was_away = not clock.running or clock.started_at > max(state.began, state.ends - LAST_HOUR)
        ending = Ending.INTERRUPTED if was_away else Ending.ABANDONED

        def act(daily: DailyTry, step: Step) -> DailyTry:
            if self.bot.connection.time() >= daily.ends:
                return playing.end_try(daily, step, ending)
            return action(daily, step)

        return act

    def is_reachable(self, match: Match[DailyTry]) -> bool:
        return True

    def appointment(self, match: Match[DailyTry]) -> Appointment | None:
        if match.state.over:
            return None
        seconds = max(0, match.state.ends - self.bot.connection.time())
        return Appointment(seconds, None, None, self.unless_over(match, wait))

    def wanted(self, match: Match[DailyTry]) -> Iterable[Wanted]:
        return ()

    async def writes(self, match: Match[DailyTry], before: DailyTry | None) -> list[Write]:
        state = match.state
        if (user := state.person.user) is None:
            return []
        if before is None:
            return [totals.name_write(match.server, Person(user, state.person.name))]
        if not state.has_played:
            return []
        return [daily.result_write(match, state.date, user, state.rounds, final=state.over)]

    def note_change(self, match: Match[DailyTry], before: DailyTry | None) -> None:
        if before and match.state.over and not before.over:
            self.sync.kind(DayKind).note_result(match.server, match.state.day)

    async def just_played(self, asker: Asker, interaction: int) -> Match[DailyTry] | None:
        day = self.sync.kind(DayKind).open_day(asker.server)
        own = await self.find(day, asker.user) if day else None
        return own if own and not own.state.over else None

    def result_of(self, fmt: Formatter, match: Match[DailyTry], user: int) -> str:
        _, state = fmt._, match.state
        return _("Daily deal") + " · " + out_of(fmt, state.rounds, state.best) if state.over else ""
