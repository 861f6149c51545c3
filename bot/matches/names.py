"""A person has one name in a server, in every match and all standings, and nobody else has it."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import count

from bot.matches.records import Match
from bot.storage import totals
from bot.storage.database import Database
from engine.match import MatchState
from engine.players import Person

MAX_CACHED = 20_000


class Names:
    """Nothing is stored for this: the names are those in the totals and the live matches."""

    def __init__(self, database: Database, live: Callable[[int], list[Match]]) -> None:
        self._database = database
        self._live = live
        # What Discord called each person when we last looked, to spare every click a query.
        self._seen: dict[tuple[int, int], str] = {}

    def is_known(self, server: int, person: Person) -> bool:
        return self._seen.get((server, person.user)) == person.name

    def note(self, server: int, person: Person) -> None:
        if len(self._seen) >= MAX_CACHED:
            self._seen.clear()
        self._seen[server, person.user] = person.name

    def forget(self, user: int) -> None:
        self._seen = {key: name for key, name in self._seen.items() if key[1] != user}

    async def stored_name(self, server: int, user: int) -> str | None:
        return await totals.name_of(self._database, server, user) or self._playing(server).get(user)

    async def choose(
        self, server: int, person: Person, stored: str | None, others: Mapping[int, str]
    ) -> str:
        """A second Sam becomes `Sam (2)`, and keeps that number for as long as there is a first."""
        if stored == person.name:
            return stored
        scored = await totals.names_like(self._database, server, person.name)
        names = {**self._playing(server), **others, **scored}
        name = _unique(person.name, (name for user, name in names.items() if user != person.user))
        numbered = stored and re.fullmatch(rf"{re.escape(person.name)} \(\d+\)", stored)
        return stored if stored and numbered and name != person.name else name

    async def name_newcomers(
        self, server: int, before: MatchState | None, state: MatchState
    ) -> MatchState:
        known = before.names if before else {}
        for user in [user for user in state.names if user not in known]:
            name = await self.stored_name(server, user) or await self.choose(
                server, Person(user, state.names[user]), None, known
            )
            state, known[user] = state.renamed(Person(user, name)), name
            # It may be a name from an earlier game.
            self._seen.pop((server, user), None)
        return state

    def _playing(self, server: int) -> dict[int, str]:
        return {u: name for match in self._live(server) for u, name in match.state.names.items()}


def _unique(name: str, others: Iterable[str]) -> str:
    taken = {other.casefold() for other in others}
    candidates = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)
