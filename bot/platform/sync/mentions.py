"""Players who are slow or have no panel are mentioned in one message, which is later deleted."""

import secrets
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import inf

from bot.matches.records import Match
from bot.matches.rooms import players_in
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.kind import kind_of
from bot.platform.markup import in_pages, user_link
from bot.platform.message import Screen
from bot.platform.sync.drawing import shared_formatter
from bot.platform.sync.open_panels import OpenPanels, PanelKey
from bot.platform.sync.open_sheets import OpenSheets
from bot.platform.sync.panel_links import show_hand_button
from engine.table.state import Presence, Seat, Table

# Mentions and other pings are gathered for this long.
BATCH_PACES = 5
# Whoever comes later than this finds `Show hand` on the board.
MENTION_LIFE_SECONDS = 120
CONTENT_LENGTH = 2000
MAX_PINGS = 100


@dataclass(slots=True)
class _State:
    """`mentioned` holds, for each absent player, how late they were when last pinged.

    `listed` are those whom the `messages` name, and `outdated` is to be deleted.
    """

    channel: int
    # Nonces differ from the last run's, whose messages may have been swept away.
    run: str = field(default_factory=lambda: secrets.token_hex(6))
    mentioned: dict[int, int] = field(default_factory=dict)
    batches: int = 0
    sent_at: float = -inf
    messages: list[int] = field(default_factory=list)
    listed: set[int] = field(default_factory=set)
    outdated: list[int] = field(default_factory=list)


class Mentions:
    def __init__(
        self, bot: Kwikslag, panels: OpenPanels, sheets: OpenSheets, sent: Callable[[Match], None]
    ) -> None:
        self._sheets = sheets
        self._bot = bot
        self._panels = panels
        self._on_sent = sent
        self._states: dict[int, _State] = {}

    def forget(self, match: Match) -> None:
        self._states.pop(match.id, None)

    def expire(self, match: Match) -> None:
        if state := self._states.get(match.id):
            state.listed.clear()

    def note_mentioned(self, match: Match, channel: int, users: Iterable[int]) -> None:
        self._state_in(match, channel).mentioned = dict.fromkeys(users, 0)

    def owes_mention(self, match: Match, user: int) -> bool:
        """Return whether a player who is to be reminded, or has no panel, has yet to be told."""
        state = self._states.get(match.id)
        if user in self._without_panel(match) and not (state and user in state.mentioned):
            return True
        return user in self._unreminded(match)

    def is_due(self, match: Match) -> bool:
        """Return whether a reminder should go out now, as no message was sent just before it."""
        sent_at = state.sent_at if (state := self._states.get(match.id)) else -inf
        cooled_down = time.monotonic() >= sent_at + BATCH_PACES * self._bot.settings.pace_seconds
        return cooled_down and bool(self._unreminded(match))

    async def update(self, match: Match, channel: int) -> None:
        """Send any new mentions in place of the last, which also go once their people are back."""
        state, absent, rest = self._state_in(match, channel), self._absent(match), self._bot.rest
        state.mentioned = {u: min(n, absent[u]) for u, n in state.mentioned.items() if u in absent}
        state.listed &= absent.keys()
        new = {user: n for user, n in absent.items() if n > state.mentioned.get(user, -1)}
        if new and not match.state.why_no_moves():
            listed = state.listed | new.keys()
            pages = call_to_table(shared_formatter(self._bot, match), listed, new)
            state.sent_at = time.monotonic()
            sent = await rest.send_pages(channel, pages, f"{state.run}s{state.batches}")
            state.outdated += state.messages
            state.messages, state.listed, state.batches = sent, listed, state.batches + 1
            state.mentioned |= new
            self._on_sent(match)
        elif not state.listed:
            state.outdated += state.messages
            state.messages = []
        while state.outdated:
            await rest.delete(channel, state.outdated[-1])
            state.outdated.pop()

    def _state_in(self, match: Match, channel: int) -> _State:
        if (state := self._states.get(match.id)) is None or state.channel != channel:
            state = self._states[match.id] = _State(channel)
        return state

    def _absent(self, match: Match) -> dict[int, int]:
        """Return how late each player is who has missed a turn, is reminded, or has no panel."""
        tables = self._tables(match)
        seats = (seat for table in tables for seat in table.seats if not seat.gone)
        idle = {
            seat.player.user: _lateness(seat, reminded=False)
            for seat in seats
            if seat.player.user and (seat.missed or seat.presence is Presence.IDLE)
        }
        return dict.fromkeys(self._without_panel(match), 0) | idle | self._reminded(match)

    def _unreminded(self, match: Match) -> set[int]:
        mentioned = state.mentioned if (state := self._states.get(match.id)) else {}
        return {user for user, n in self._reminded(match).items() if n > mentioned.get(user, -1)}

    def _without_panel(self, match: Match) -> set[int]:
        """Whoever has their sheet on screen is left to read it."""
        tables, reading = self._tables(match), self._sheets.readers(match)
        return {
            user
            for table in tables
            for user in players_in(table) - reading
            if not self._panels.has_panel(PanelKey(match.server, user), match.id)
        }

    def _reminded(self, match: Match) -> dict[int, int]:
        """Return how late each player is whose turn has lasted long enough for a reminder."""
        tables = (table for table in self._tables(match) if table.reminded)
        seats = (table.seats[table.turn] for table in tables if table.turn is not None)
        people = (seat for seat in seats if seat.by_person)
        return {s.player.user: _lateness(s, reminded=True) for s in people if s.player.user}

    def _tables(self, match: Match) -> Sequence[Table]:
        return kind_of(self._bot, match).tables_to_mention(match)


def _lateness(seat: Seat, *, reminded: bool) -> int:
    """Lateness rises with each reminder and missed turn, and every rise earns a new mention."""
    return 2 * seat.missed + int(reminded)


def mention_pages(users: Iterable[int], pinged: Collection[int]) -> list[Screen]:
    """Name all these people, in as few messages as Discord allows."""
    named = {user_link(user): user for user in sorted(users)}
    return [
        Screen(content=" ".join(page), pings=tuple(named[m] for m in page if named[m] in pinged))
        for page in in_pages(named, CONTENT_LENGTH, gap=1, most=MAX_PINGS)
    ]


def under_mentions(screen: Screen, users: Iterable[int], pinged: Collection[int]) -> list[Screen]:
    """Put the screen under the last of the mentions. With nobody to mention, nothing is sent."""
    pages = mention_pages(users, pinged)
    return [*pages[:-1], *(replace(screen, content=p.content, pings=p.pings) for p in pages[-1:])]


def call_to_table(fmt: Formatter, users: Iterable[int], pinged: Collection[int]) -> list[Screen]:
    """Mention those who are late or have no panel, above a button that opens one."""
    _ = fmt._
    text = _("Your table needs you. Press **Show hand**.")
    return under_mentions(Screen(text=text, rows=((show_hand_button(fmt),),)), users, pinged)
