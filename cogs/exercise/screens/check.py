"""These texts answer `/tournament check`. A new exercise gets a short form of them."""

from collections.abc import Sequence

import discord

from bot.platform import permissions
from bot.platform.fix_hints import fix_hint
from bot.platform.follow_ups import MAX_UNPROMPTED, WINDOW_SECONDS
from bot.platform.formatter import Formatter
from bot.platform.markup import escape, lines, paragraphs, short_list
from bot.platform.token_limits import Measurement, TokenLimits
from cogs.exercise import server_check
from cogs.exercise.screens.trainer_status import HALL_IS_WRITABLE
from engine.players import Player

MAX_NAMED = 6


def check_text(
    fmt: Formatter,
    missing: discord.Permissions,
    roles: Sequence[str],
    privileged: Sequence[Player],
    tried: Sequence[server_check.Attempt] = (),
) -> str:
    _ = fmt._
    failed = {attempt.call for attempt in tried if attempt.failed}
    cannot_start = (missing & permissions.TO_SEAT).value
    if missing.value:
        verdict = lines(
            "⚠️ " + permissions.ask_for(_, missing),
            _("They are under Server Settings, Roles, on the bot's own role."),
            _("Without them the tournament cannot start.") if cannot_start else "",
        )
    elif failed:
        verdict = _("⚠️ Put this right, then check again.")
    elif tried:
        verdict = _("✅ This server is ready for a tournament.")
    else:
        verdict = _("✅ The bot has every permission it needs. `/tournament check` tries them.")
    writable = server_check.READ_ONLY in failed or (missing & permissions.TO_SILENCE).value
    return paragraphs(
        lines(*(_attempt(fmt, attempt) for attempt in tried)),
        verdict,
        _(HALL_IS_WRITABLE) if writable and not cannot_start else "",
        _privileged_warning(fmt, roles, privileged),
    )


def measuring_progress(fmt: Formatter, edits: int) -> str:
    _ = fmt._
    return _(
        "📏 Measuring Discord's limits here takes about a minute. Edits so far: {count}.",
        count=edits,
    )


def not_measured(fmt: Formatter) -> str:
    _ = fmt._
    return _("📏 Discord's limits were not measured, as that would slow the game in this channel.")


def probe(fmt: Formatter) -> str:
    _ = fmt._
    return _("This test message goes away at once.")


def limits_text(fmt: Formatter, found: TokenLimits) -> str:
    _ = fmt._
    edits, follow_ups = found
    lagging = _("⚠️ In a large tournament, hands will be slow to change.")
    late = _("⚠️ In a large card night, some private answers will come late.")
    return lines(
        _(
            "📏 **Edits of private messages in this channel:** {found}",
            found=_measurement(fmt, edits),
        ),
        lagging if edits and edits.limited else "",
        _(
            "📏 **Follow-up messages in this channel:** {found}",
            found=_measurement(fmt, follow_ups),
        ),
        late if follow_ups and _is_too_low(follow_ups) else "",
    )


def _measurement(fmt: Formatter, measured: Measurement | None) -> str:
    _ = fmt._
    if measured is None:
        return _("Discord did not answer in time. Try again in five minutes.")
    figures = {"count": measured.calls, "seconds": max(1, round(measured.seconds))}
    if measured.limited:
        return _("Discord allowed {count} in {seconds} s, and no more.", **figures)
    return _("{count} went through in {seconds} s, without reaching a limit.", **figures)


def _is_too_low(follow_ups: Measurement) -> bool:
    """Return whether the panels that a card night sends again would use up the limit."""
    in_a_window = follow_ups.calls * WINDOW_SECONDS / max(follow_ups.seconds, WINDOW_SECONDS)
    return follow_ups.limited and in_a_window <= MAX_UNPROMPTED


def _attempt(fmt: Formatter, attempt: server_check.Attempt) -> str:
    _ = fmt._
    label = _(attempt.call.label)
    if not attempt.failed:
        return f"✅ {label}"
    if attempt.discord_error:
        advice = fix_hint(_, attempt.discord_error, attempt.call.needs)
    else:
        advice = _("Discord did not answer in time. Try again in five minutes.")
    if attempt.call is server_check.DELETE_CHANNEL:
        advice += " " + _("Delete {channel} yourself.", channel=escape("#" + server_check.NAME))
    return f"❌ **{label}**\n{advice}"


def _privileged_warning(fmt: Formatter, roles: Sequence[str], privileged: Sequence[Player]) -> str:
    _ = fmt._
    named_roles = short_list([escape(role) for role in roles], MAX_NAMED)
    players = short_list([fmt.name(player) for player in privileged], MAX_NAMED)
    return lines(
        _(
            "The server's owner and administrators cannot be silenced. They, and holders of "
            "Manage Threads, can also see every table practise. Ask them to play fair, or to watch."
        ),
        _("That applies to these roles: {names}.", names=named_roles) if roles else "",
        _("That applies to these players: {names}.", names=players) if players else "",
    )
