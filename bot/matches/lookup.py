"""Which match a command means."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.matches.manager import Manager
from bot.matches.records import Match
from bot.matches.rooms import home_channel
from bot.matches.schedule import is_running
from engine import styles
from engine.card_night.entrants import is_signed_up
from engine.exercise.reveal import has_results
from engine.refusals import Reason, Refusal, require

# A Discord ID counts milliseconds, above its lowest 22 bits.
_A_DAY_IN_IDS = (24 * 60 * 60 * 1000) << 22


class Asker(NamedTuple):
    server: int
    channel: int
    user: int


class Lookup:
    def __init__(self, manager: Manager, asker: Asker) -> None:
        self._manager = manager
        self._server, self._channel, self._user = asker

    def own(self) -> Match | None:
        return self._manager.occupying(self._server, self._user)

    def table_in(self, channel: int) -> Match | None:
        matches = self._manager.in_progress(self._server)
        return next((m for m in matches if m.style.one_a_channel and m.channel == channel), None)

    def own_or_here(self) -> Match | None:
        """Their match, else one that is waiting for them to come back, else what is here."""
        signed_up = self.signed_up()
        running = signed_up if signed_up and is_running(signed_up.state) else None
        return self.own() or running or self.table_in(self._channel) or signed_up

    async def just_played(self, interaction: int) -> Match | None:
        """The asker's last match, if that is an exercise or solo whose debrief they may want."""
        own = await self._manager.store.appearances(self._user)
        recent = range(interaction - _A_DAY_IN_IDS, interaction + 1)
        for match_id in (key for server, key in own if server == self._server and key in recent):
            match = await self._manager.get(self._server, match_id)
            played = match.style.secret and match.state.table_of(self._user)
            return match if played and match.tournament.revealed else None
        return None

    def signed_up(self) -> Match | None:
        """Of the asker's open tournaments, one that has begun comes first, then this channel's."""
        own = (m for m in self.open_tournaments() if is_signed_up(m.tournament, self._user))
        return max(
            own, key=lambda m: (is_running(m.state), m.channel == self._channel), default=None
        )

    def open_tournaments(self) -> list[Match]:
        return [m for m in self._manager.in_progress(self._server) if m.style.runs_itself]

    def tournament_in_play(self) -> Match | None:
        """One that has standings: in this channel if possible, and else the exercise first."""
        started = (m for m in (self.running_tournament(), *self.open_tournaments()) if m)
        playing = (match for match in started if match.tournament.game)
        return min(playing, key=lambda match: match.channel != self._channel, default=None)

    async def tournaments_meant(self) -> list[Match]:
        """What `next`, `stop` or `panel` could mean. If that is not clear, there are several."""
        opens = self.open_tournaments()
        here = [match for match in opens if match.channel == self._channel]
        try:
            exercise = await self.tournament_to_run()
        except Refusal:
            if not opens:
                raise
            return here or opens
        if exercise.state.over and not exercise.state.occupants:
            return here or [exercise, *opens]
        near = exercise.style.self_guided or home_channel(exercise) == self._channel
        return [exercise, *here] if near or not here else here

    def table(self) -> Match:
        """The casual table in this channel, or else the asker's own."""
        match = self.table_in(self._channel) or self.own()
        if match is None or not match.style.one_a_channel:
            raise Refusal(Reason.NO_TABLE)
        return match

    def running_tournament(self) -> Match | None:
        matches = self._manager.in_progress(self._server)
        return next((match for match in matches if match.style.one_a_server), None)

    async def latest_tournament(self) -> Match | None:
        past = await self._manager.store.tournaments(self._server)
        return await self._manager.get(self._server, next(iter(past))) if past else None

    async def _last_exercise(self) -> Match | None:
        """A lobby that was called off does not hide a stopped exercise that holds its entrants."""
        latest = await self.latest_tournament()
        if latest is None or latest.tournament.keeps_secret:
            return latest
        return latest if latest.state.tables else next(self._stopped_exercises(), latest)

    def _stopped_exercises(self) -> Iterator[Match]:
        """Those that still hold their entrants, the latest first."""
        live = reversed(self._manager.live(self._server))
        return (m for m in live if m.style.has_trainer and m.tournament.awaits_reveal)

    async def last_with_results(self, may_read: Callable[[Match], bool]) -> Match | None:
        """Of the server's exercises and the asker's solo ones, the latest that has any."""
        store = self._manager.store
        solos = await store.matches_of(self._server, self._user, styles.SOLO)
        for match_id in sorted({*await store.tournaments(self._server), *solos}, reverse=True):
            match = await self._manager.get(self._server, match_id)
            if match.tournament.finished and has_results(match.tournament) and may_read(match):
                return match
        return None

    async def tournament_to_run(self) -> Match:
        """As `tournament`, but a later one does not hide the asker's stopped exercise for good."""
        latest = await self.tournament()
        is_open = not latest.state.over or latest.tournament.awaits_reveal
        if is_open and latest.tournament.is_trainer(self._user):
            return latest
        own = (m for m in self._stopped_exercises() if m.tournament.is_trainer(self._user))
        return next(own, latest)

    async def tournament(self) -> Match:
        """The server's tournament or the asker's solo one, whichever needs them more.

        A solo one never comes between a trainer and a tournament that is still theirs to run.
        """
        shared = self.running_tournament() or await self._last_exercise()
        if shared and not shared.state.over and shared.tournament.is_trainer(self._user):
            return shared
        if (own := self.own()) and own.style.self_guided:
            return own
        solos = await self._manager.store.matches_of(self._server, self._user, styles.SOLO)
        solo = max(solos, default=0)
        if shared:
            awaits_reveal = shared.state.tables and not shared.tournament.revealed
            if awaits_reveal or not shared.state.over or shared.id > solo:
                return shared
        require(solo, Reason.NO_TOURNAMENT)
        return await self._manager.get(self._server, solo)
