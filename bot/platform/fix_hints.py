"""These sentences tell a person what Discord is refusing, and what they can do about it."""

from dataclasses import replace

from discord import Permissions

from bot.matches.records import DiscordError, Match
from bot.matches.rooms import HOME
from bot.platform import permissions
from bot.platform.markup import lines
from bot.platform.message import Screen
from bot.platform.permissions import ask_for
from bot.wording.language import Language
from engine.phrases import N_

NO_PERMISSION = (50001, 50013)
_HINTS = {
    60003: N_(
        "This server requires two-factor sign-in for moderators, so whoever runs the bot must "
        "turn that on for their own Discord account."
    ),
    30013: N_("This server has all the channels it can hold, so delete one."),
    160006: N_("This server has all the open threads it can hold, so close some."),
}
NO_ACCESS = 50001


def fix_hint(_: Language, discord_error: DiscordError, needed: Permissions | None = None) -> str:
    """`needed` are the permissions that the call takes, where that is known."""
    if discord_error.code in _HINTS:
        return _(_HINTS[discord_error.code])
    if discord_error.code not in NO_PERMISSION:
        said = discord_error.text.replace("`", "'").partition("\n")[0][:100]
        error = f"`{discord_error.code} {said}`"
        return _("Show this to whoever runs the bot: {error}", error=error)
    if needed is None:
        return _("The bot lacks a permission. Use `/tournament check` to find out which.")
    return ask_for(_, needed)


def advice(_: Language, match: Match) -> list[str]:
    """Name one error at a time, since most have the same cause."""
    if match.closed_by:
        return [_("The bot cannot post here.") + " " + _hint_for_home(_, match.closed_by)]
    for (_job, where), discord_error in match.discord_errors.items():
        how = _hint_for_home(_, discord_error) if where == HOME else fix_hint(_, discord_error)
        return [
            _("Discord refuses what the bot needs to do here. The bot keeps trying.") + " " + how
        ]
    return []


def _hint_for_home(_: Language, discord_error: DiscordError) -> str:
    """Say how to let the bot post in the channel or thread where the match began."""
    how = fix_hint(_, discord_error, permissions.TO_POST)
    thread = _("If this is a private thread, first mention the bot in it.")
    return f"{thread} {how}" if discord_error.code == NO_ACCESS else how


def with_advice(_: Language, match: Match, screen: Screen) -> Screen:
    """Put what Discord is refusing on top of a player's panel."""
    warning = lines(*(f"⚠️ {each}" for each in advice(_, match)))
    return replace(screen, content=warning) if warning else screen
