"""These functions draw private panels, and make formatters for what the bot draws unasked."""

from dataclasses import replace

from bot.matches.records import Match
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.platform.kind import kind_of
from bot.platform.markup import lines
from bot.platform.message import Screen
from bot.platform.sync.open_panels import Panel, PanelKey
from bot.wording.errors import SENTENCES
from bot.wording.language import Language
from engine.errors import Reason


def formatter_in(language: Language, bot: Kwikslag, match: Match) -> Formatter:
    return Formatter(language, match.id, bot.faces, match.clock.behind or 0)


def shared_formatter(bot: Kwikslag, match: Match) -> Formatter:
    """Return a formatter in the server's language, for what everyone reads."""
    return formatter_in(bot.language_of(match.server), bot, match)


def draw(bot: Kwikslag, match: Match, key: PanelKey, panel: Panel) -> Screen:
    """A screen without buttons is a panel's last."""
    fmt = formatter_in(panel.language, bot, match)
    if not key.control and (reason := _why_hidden(bot, match, key.user)):
        return Screen(text=fmt._(SENTENCES[reason]), layout=True)
    screen = kind_of(bot, match).draw_panel(fmt, match, key, panel)
    if key.control:
        return screen
    return (replace(screen, content=panel.warning) if panel.warning else screen).as_layout()


def _why_hidden(bot: Kwikslag, match: Match, user: int) -> Reason | None:
    """A table that someone has left shows which card won, and they may since have other rules."""
    state = match.state
    if state.public_sheet is None or state.is_occupant(user) or state.table_of(user) is None:
        return None
    own = bot.manager.occupying(match.server, user)
    return own.state.why_busy(user, None) if own and own.state.keeps_secret else None


def with_note(screen: Screen, note: str) -> Screen:
    return replace(screen, content=lines(note, screen.content)) if note else screen
