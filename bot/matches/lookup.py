"""Which match a command means."""

from typing import NamedTuple

from bot.matches.manager import Manager
from bot.matches.records import Match
from engine import styles
from engine.refusals import Reason, Refusal, require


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
        return self.own() or self.table_in(self._channel)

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
        return await self._manager.get(self._server, past[0]) if past else None

    async def named_tournament(self, typed: str) -> Match:
        known = {str(past): past for past in await self._manager.store.tournaments(self._server)}
        require(typed.strip() in known, Reason.NO_SUCH_TOURNAMENT)
        return await self._manager.get(self._server, known[typed.strip()])

    async def tournament(self) -> Match:
        """The server's tournament or the asker's solo one, whichever needs them more.

        A solo one never comes between a trainer and a tournament that is still theirs to run.
        """
        shared = self.running_tournament() or await self.latest_tournament()
        if shared and not shared.state.over and shared.tournament.is_trainer(self._user):
            return shared
        if (own := self.own()) and own.style.self_guided:
            return own
        solo = await self._manager.store.latest_of(self._server, self._user, styles.SOLO)
        if shared:
            awaits_reveal = shared.state.tables and not shared.tournament.revealed
            if awaits_reveal or not shared.state.over or shared.id > solo:
                return shared
        require(solo, Reason.NO_TOURNAMENT)
        return await self._manager.get(self._server, solo)
