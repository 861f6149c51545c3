"""What `/tournament check` says."""

from collections.abc import Sequence

import discord

from bot.platform import permissions
from cogs.screens.formatter import Formatter, escape, lines, listed, paragraphs
from engine.players import Player

MOST_NAMED = 12


def check_text(
    fmt: Formatter, lacking: discord.Permissions, roles: Sequence[str], privileged: Sequence[Player]
) -> str:
    _ = fmt._
    if not lacking.value:
        verdict = _("✅ The bot has every permission it needs.")
    else:
        verdict = lines(
            "⚠️ " + permissions.ask_for(_, lacking),
            _("They are under Server Settings, Roles, on the bot's own role."),
            _("Without them the tournament cannot start.")
            if (lacking & permissions.TO_SEAT).value
            else _("⚠️ The bot cannot enforce the silence. You can go on, on trust."),
        )
    players = [fmt.name(player) for player in privileged]
    exempt = lines(
        _(
            "The server's owner and administrators cannot be silenced. They, and holders of "
            "Manage Threads, can also see every table. Ask them to play fair, or to watch."
        ),
        _("Such roles: {names}.", names=listed([escape(r) for r in roles], MOST_NAMED))
        if roles
        else "",
        _("Such players: {names}.", names=listed(players, MOST_NAMED)) if players else "",
    )
    return paragraphs(verdict, exempt)
