"""Measure two limits that Discord does not publish: a channel's follow-ups and edits by token.

discord.py waits out a rate limit without saying so, so a limit shows as a call that takes long.
"""

import logging
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.platform.errors import CALL_ERRORS, describe
from bot.platform.follow_ups import FollowUps
from bot.platform.message import Screen
from bot.platform.reply import Reply

log = logging.getLogger(__name__)

# A few more than the 30 a minute that bot authors report.
CALLS = 35
# A token's own limit makes a call wait two seconds at most.
HELD_SECONDS = 5
TOO_MANY_FOLLOW_UPS = 40094


class Measurement(NamedTuple):
    """So many calls went through in so many seconds. If `limited`, Discord allowed no more."""

    calls: int
    seconds: float
    limited: bool


class TokenLimits(NamedTuple):
    """None stands for a measurement that failed."""

    edits: Measurement | None
    follow_ups: Measurement | None


async def measure_limits(
    sender: FollowUps, answer: Reply, progress: Callable[[int], Screen], probe: Screen
) -> TokenLimits:
    """Edit the `answer` with its `progress`, then send the `probe` privately, one at a time."""

    async def edit(number: int) -> None:
        await answer.edit(progress(number))

    async def follow_up(number: int) -> None:
        await (await sender.send(answer.token, probe)).delete()

    return TokenLimits(await measure(edit), await measure(follow_up))


async def measure(call: Callable[[int], Awaitable[None]]) -> Measurement | None:
    """Stop at the first call that is held back, whose wait shows how long the window is."""
    began = time.monotonic()
    for made in range(CALLS):
        started = time.monotonic()
        try:
            await call(made + 1)
        except CALL_ERRORS as error:
            if _is_limit(error):
                return Measurement(made, time.monotonic() - began, limited=True)
            log.warning("Could not measure a limit: %s", describe(error))
            return None
        if time.monotonic() > started + HELD_SECONDS:
            return Measurement(made, time.monotonic() - began, limited=True)
    return Measurement(CALLS, time.monotonic() - began, limited=False)


def _is_limit(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and (
        error.status == 429 or error.code == TOO_MANY_FOLLOW_UPS
    )
