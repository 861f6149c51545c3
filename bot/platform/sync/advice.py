"""How a screen reports what Discord is refusing, and what a person can do about it."""

from dataclasses import replace

from bot.matches.records import DiscordError, Match
from bot.matches.rooms import HOME
from bot.platform import permissions
from bot.platform.fix_hints import fix_hint
from bot.platform.formatter import lines
from bot.platform.message import Screen
from bot.wording.language import Language

NO_ACCESS = 50001


def advice(_: Language, match: Match) -> list[str]:
    """One refusal is named at a time, since most have the same cause."""
    if match.closed_by:
        return [_("The bot cannot post here.") + " " + _hint_for_home(_, match.closed_by)]
    for (_job, where), discord_error in match.discord_errors.items():
        how = _hint_for_home(_, discord_error) if where == HOME else fix_hint(_, discord_error)
        return [_("Discord is refusing the bot, which keeps trying.") + " " + how]
    return []


def _hint_for_home(_: Language, discord_error: DiscordError) -> str:
    """For posting in the channel or thread where the match began."""
    how = fix_hint(_, discord_error, permissions.TO_POST)
    thread = _("In a private thread, mention the bot there first.")
    return f"{thread} {how}" if discord_error.code == NO_ACCESS else how


def with_advice(_: Language, match: Match, screen: Screen) -> Screen:
    """Put what Discord is refusing on top of a player's panel."""
    warning = lines(*(f"⚠️ {each}" for each in advice(_, match)))
    return replace(screen, content=warning) if warning else screen
