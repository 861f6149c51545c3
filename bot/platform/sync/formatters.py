"""The formatters for what the bot draws unasked."""

from bot.matches.records import Match
from bot.platform.client import Kwikslag
from bot.platform.formatter import Formatter
from bot.wording.language import Language


def formatter_in(language: Language, bot: Kwikslag, match: Match) -> Formatter:
    return Formatter(language, match.id, bot.faces, match.clock.behind or 0)


def shared_formatter(bot: Kwikslag, match: Match) -> Formatter:
    """For what everyone reads: in the server's language."""
    return formatter_in(bot.language_of(match.server), bot, match)
