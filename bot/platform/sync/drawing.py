"""These functions draw private panels, and make formatters for what the bot draws unasked."""

from dataclasses import replace

from bot.matches.records import Match
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter, lines
from bot.platform.kind import kind_of
from bot.platform.message import Screen
from bot.platform.sync.open_panels import Panel, PanelKey
from bot.wording.language import Language


def formatter_in(language: Language, bot: Kwikslag, match: Match) -> Formatter:
    return Formatter(language, match.id, bot.faces, match.clock.behind or 0)


def shared_formatter(bot: Kwikslag, match: Match) -> Formatter:
    """Return a formatter in the server's language, for what everyone reads."""
    return formatter_in(bot.language_of(match.server), bot, match)


def draw(bot: Kwikslag, match: Match, key: PanelKey, panel: Panel) -> Screen:
    """A screen without buttons is a panel's last."""
    fmt = formatter_in(panel.language, bot, match)
    screen = kind_of(bot, match).draw_panel(fmt, match, key, panel)
    if key.control:
        return screen
    return (replace(screen, content=panel.warning) if panel.warning else screen).as_layout()


def with_note(screen: Screen, note: str) -> Screen:
    return replace(screen, content=lines(note, screen.content)) if note else screen
