"""Turns a failure to work with Discord into the one line that `run` and `doctor` both print."""

import logging
import os
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.platform.contact import contact_of
from bot.platform.errors import NETWORK_ERRORS
from bot.settings import SetupError, token_source

_UPGRADE = "Upgrade Kwikslag, and report this if it stays."
_UNSET_SHARDS = "Unset it and KWIKSLAG_SHARD_IDS, and Discord picks the number."
_ON_GENERAL_PAGE = "on the General Information page of the Developer Portal, and restart the bot."
_TOKEN_REFUSED = 4004
_CLOSE_CODES = {
    4010: f"Discord does not accept this KWIKSLAG_SHARD_COUNT. {_UNSET_SHARDS}",
    4011: f"KWIKSLAG_SHARD_COUNT is too low for this many servers. {_UNSET_SHARDS}",
    4012: f"Discord no longer serves this version of its API. {_UPGRADE}",
    4013: f"Discord does not know the intents that the bot asks for. {_UPGRADE}",
    4014: f"Discord does not allow the intents that the bot asks for. {_UPGRADE}",
}
_CLOUDFLARE_BLOCK = 40333
_ERROR_CODES = {
    30034: "Discord's limit of 200 new commands a day is used up. Start the bot again tomorrow.",
}
# OpenSSL's codes for a certificate that is not valid yet, or no longer.
_CERTIFICATE_DATE_ERRORS = (9, 10)
_DISCORD_ERRORS = (
    discord.LoginFailure,
    discord.ConnectionClosed,
    discord.PrivilegedIntentsRequired,
    discord.GatewayNotFound,
    discord.HTTPException,
    *NETWORK_ERRORS,
)


def check_application(application: discord.AppInfo) -> None:
    """Refuse choices in the Developer Portal under which nobody could play."""
    if application.interactions_endpoint_url:
        raise SetupError(
            "This application has an Interactions Endpoint URL, so Discord sends every click "
            "there. Clear it on the General Information page of the Developer Portal."
        )
    if application.user_integration_config and not application.guild_integration_config:
        raise SetupError(
            "This application cannot be installed in a server. "
            "Tick Guild Install on the Installation page of the Developer Portal."
        )


def warnings_about(application: discord.AppInfo, *, in_a_server: bool) -> Iterator[str]:
    if application.bot_require_code_grant:
        yield (
            "The invitation link cannot add this bot to a server. "
            "Turn off Requires OAuth2 Code Grant on the Bot page of the Developer Portal."
        )
    if not application.privacy_policy_url:
        yield (
            "/help shows no privacy policy, which Discord's terms require. Publish one, enter its "
            f"Privacy Policy URL {_ON_GENERAL_PAGE}"
        )
    if not contact_of(application):
        yield (
            "/help shows no contact, which Discord's terms require. Put an e-mail address or a "
            f"link in the Description {_ON_GENERAL_PAGE}"
        )
    if not in_a_server:
        yield "The bot is in no server yet. Open the link that `kwikslag invite` prints."


@contextmanager
def as_setup_error() -> Iterator[None]:
    try:
        yield
    except _DISCORD_ERRORS as error:
        raise SetupError(cause_of(error)) from None


def shorten_retry_log(record: logging.LogRecord) -> bool:
    """Filter discord.py's log, so that a failed try at the gateway has no traceback."""
    if record.exc_info and (error := record.exc_info[1]):
        record.msg, record.args = "Trying the gateway again: %s", (cause_of(error),)
        record.exc_info = None
    return True


def cause_of(error: BaseException) -> str:
    match error:
        case discord.GatewayNotFound(__cause__=BaseException() as cause):
            return cause_of(cause)
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return cause_of_close(_TOKEN_REFUSED)
        case discord.PrivilegedIntentsRequired():
            return cause_of_close(4014)
        case discord.ConnectionClosed():
            return cause_of_close(error.code)
        case discord.HTTPException():
            return _ERROR_CODES.get(error.code) or _http_failure(
                error.status, error.code, error.text
            )
        case aiohttp.ClientResponseError():
            return _http_failure(error.status, 0, "")
        case aiohttp.ClientConnectorCertificateError(
            certificate_error=ssl.SSLCertVerificationError() as failure
        ):
            return _untrusted_certificate(error.host, failure)
        case aiohttp.ClientConnectorError():
            return _unreachable(f"{error.host}:{error.port}: {_reason(error.os_error)}")
        case TimeoutError():
            return _unreachable("no answer in time")
        case _:
            return _unreachable(f"the connection broke: {type(error).__name__}")


def cause_of_close(code: int) -> str:
    if code == _TOKEN_REFUSED:
        return (
            "Discord refused DISCORD_TOKEN: it was reset, or is not a bot's token. Reset it on the "
            f"Bot page of the Developer Portal and put the new one in {token_source()}."
        )
    return _CLOSE_CODES.get(code, f"Discord closed the connection (code {code}).")


def _http_failure(status: int, code: int, text: str) -> str:
    if status >= 500:
        return f"Discord is failing (HTTP {status}). Try again later, and see discordstatus.com."
    if status == 429:
        return (
            "Discord has shut out this address for too many requests (HTTP 429). "
            "Wait an hour; on a shared host, another bot may be the cause."
        )
    # Discord's own refusals carry a code. Any other text is some web page.
    if code in (0, _CLOUDFLARE_BLOCK):
        return (
            f"Something between here and Discord blocks the bot (HTTP {status}). "
            "Check for a firewall or proxy, or try another network."
        )
    return f"Discord rejected a request (code {code}: {' '.join(text.split())}). {_UPGRADE}"


def _untrusted_certificate(host: str, failure: ssl.SSLCertVerificationError) -> str:
    hint = (
        "Check this machine's date."
        if failure.verify_code in _CERTIFICATE_DATE_ERRORS
        else "Install the root certificates (on macOS, run Install Certificates.command), "
        "or name your network's own in SSL_CERT_FILE."
    )
    return f"Python does not trust the certificate of {host} ({failure.verify_message}). {hint}"


def _reason(error: OSError) -> str:
    # asyncio words every failure to connect as "Connect call failed".
    if isinstance(error, ConnectionError) and error.errno:
        return os.strerror(error.errno)
    return error.strerror or type(error).__name__


def _unreachable(reason: str) -> str:
    return f"Discord could not be reached ({reason}). Check the network and try again."
