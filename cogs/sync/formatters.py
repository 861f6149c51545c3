"""The formatters for what the bot draws unasked."""

from bot.matches.records import Match
from bot.platform.client import Kwikslag
from cogs.screens.formatter import Formatter


def shared_formatter(bot: Kwikslag, match: Match) -> Formatter:
    """For what everyone reads: in the server's language."""
    return Formatter(bot.language_of(match.server), match.id, bot.faces, bot.manager.clock.downtime)
