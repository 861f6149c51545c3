"""What `/tournament check` says, and its short form when a tournament is created."""

from collections.abc import Sequence

import discord

from bot.platform import permissions
from cogs.screens.formatter import Formatter, escape, lines, listed, paragraphs
from cogs.screens.trainer_status import ON_TRUST
from engine.players import Player

MOST_NAMED = 6


def check_text(
    fmt: Formatter,
    lacking: discord.Permissions,
    roles: Sequence[str],
    privileged: Sequence[Player],
) -> str:
    _ = fmt._
    if lacking.value:
        verdict = lines(
            "⚠️ " + permissions.ask_for(_, lacking),
            _("They are under Server Settings, Roles, on the bot's own role."),
            _("Without them the tournament cannot start.")
            * bool((lacking & permissions.TO_SEAT).value),
        )
    else:
        verdict = _("✅ The bot has every permission it needs. `/tournament check` tries them.")
    on_trust = (lacking & permissions.TO_SILENCE).value
    return paragraphs(
        verdict,
        _(ON_TRUST) if on_trust and not (lacking & permissions.TO_SEAT).value else "",
        _exempt(fmt, roles, privileged),
    )


def _exempt(fmt: Formatter, roles: Sequence[str], privileged: Sequence[Player]) -> str:
    _ = fmt._
    named_roles = listed([escape(role) for role in roles], MOST_NAMED)
    players = listed([fmt.name(player) for player in privileged], MOST_NAMED)
    return lines(
        _(
            "The server's owner and administrators cannot be silenced. They, and holders of "
            "Manage Threads, can also see every table practise. Ask them to play fair, or to watch."
        ),
        _("Such roles: {names}.", names=named_roles) if roles else "",
        _("Such players: {names}.", names=players) if players else "",
    )
