"""What a person can do about a call that Discord refused."""

from discord import Permissions

from bot.matches.records import DiscordError
from bot.platform.permissions import ask_for
from bot.wording.language import Language
from engine.phrases import N_

NO_PERMISSION = (50001, 50013)
_HINTS = {
    60003: N_(
        "This server asks two-factor sign-in of moderators, so the bot's host must turn that on "
        "for their own Discord account."
    ),
    30013: N_("This server has all the channels it can hold, so delete one."),
    160006: N_("This server has all the open threads it can hold, so close some."),
}


def fix_hint(_: Language, discord_error: DiscordError, needed: Permissions | None = None) -> str:
    """`needed` are the permissions that the call takes, where that is known."""
    if discord_error.code in _HINTS:
        return _(_HINTS[discord_error.code])
    if discord_error.code not in NO_PERMISSION:
        said = discord_error.text.replace("`", "'").partition("\n")[0][:100]
        error = f"`{discord_error.code} {said}`"
        return _("Show this to the bot's host: {error}", error=error)
    if needed is None:
        return _("The bot lacks a permission: `/tournament check` finds which.")
    return ask_for(_, needed)
