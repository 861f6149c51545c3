"""Discord has no field for a host's address, so the application's description holds it."""

import re

import discord

_EMAIL = re.compile(r"[^\W_][\w.+-]*@[\w-]+(?:\.[\w-]+)+")
_LINK = re.compile(r"(?:https?://|discord\.gg/)[^\s<>()]*[\w/]")


def contact_of(application: discord.AppInfo) -> str | None:
    """Return the first e-mail address in the description, or else its first link."""
    description = application.description or ""
    found = _EMAIL.search(description) or _LINK.search(description)
    return found[0] if found else None
