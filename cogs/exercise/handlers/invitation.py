"""A trainer copies this invitation for people who have never used Discord."""

import logging
from functools import partial

import discord

from bot.matches.records import Match
from bot.matches.rooms import home_channel
from bot.platform.errors import CALL_ERRORS, describe
from bot.platform.markup import channel_url, lines, paragraphs
from bot.platform.message import Screen
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button
from bot.wording.language import Language
from cogs.exercise.trainer_actions import renew_panel
from engine.exercise.state import Exercise

log = logging.getLogger(__name__)

# The longest that Discord allows, short of never.
INVITE_SECONDS = 7 * 24 * 60 * 60


async def _server_link(request: Request, channel: int) -> str | None:
    """The bot makes no link that the trainer could not make."""
    place = request.bot.get_channel(request.bot.parent_of(channel))
    if not isinstance(place, discord.abc.GuildChannel):
        return None
    people = (place.guild.me, request.interaction.user)
    members = (each for each in people if isinstance(each, discord.Member))
    if not all(place.permissions_for(member).create_instant_invite for member in members):
        return None
    try:
        create = partial(place.create_invite, max_age=INVITE_SECONDS, unique=False)
        return (await request.bot.rest.call(create)).url
    except CALL_ERRORS as error:
        log.warning("No invitation in server %s: %s", request.server, describe(error))
        return None


def _invitation(_: Language, server_link: str | None, channel_link: str) -> str:
    """It is plain text, so that it reads the same in an email."""
    enter = _("2. Open the link to our server that I send you.")
    if server_link:
        enter = _("2. Open this link to enter our server: {link}", link=server_link)
    steps = lines(
        _(
            "1. Install Discord on your phone or computer, and make a free account: {link}",
            link="https://discord.com/download",
        ),
        enter,
        _("3. When we meet, open this channel and press Join: {link}", link=channel_link),
    )
    return paragraphs(
        _("You are invited to a card tournament of about an hour. You learn the game there."),
        steps,
        _("Please do the first two steps beforehand, and come five minutes early."),
    )


class InvitationCog(RoutedCog):
    @button("invitation")
    async def press_invitation(self, request: Request, match: Match[Exercise]) -> None:
        """Copying a message takes its content, and leaves out its box."""
        _, channel = request._, home_channel(match) or match.channel
        await renew_panel(request, match)
        link = await _server_link(request, channel)
        how = _("Copy the text above, and add your date and time. Its link works for seven days.")
        if link is None:
            how = _(
                "Copy the text above, and add your date and time. You or the bot may not make a "
                "link to this server, so ask an admin for one."
            )
        text = _invitation(request.shared_language, link, channel_url(request.server, channel))
        await request.send(Screen(content=text, text=how))
