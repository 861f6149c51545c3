"""This cog answers `/help` and `/forget-me`."""

from discord import app_commands
from discord.utils import escape_markdown

from bot.matches.forgetting import forget
from bot.platform.contact import contact_of
from bot.platform.kind import all_kinds
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Screen
from bot.platform.requests.guards import Who
from bot.platform.requests.request import Request
from bot.platform.requests.router import RoutedCog, button, with_request
from bot.storage.shards import Shards
from engine.phrases import N_


def _about_the_host(request: Request) -> str:
    _, application = request._, request.bot.application
    assert application
    policy, contact = application.privacy_policy_url, contact_of(application)
    return lines(
        _("Privacy policy: {link}", link=policy) if policy else "",
        _("Contact: {address}", address=escape_markdown(contact)) if contact else "",
    )


class AboutCog(RoutedCog):
    open_to_banned = True

    @app_commands.command(description=N_("What Kwikslag is, and how to start."))
    @with_request
    async def help(self, request: Request) -> None:
        _ = request._
        text = paragraphs(
            _("A quick card game for 3 to 6. Your hand is private: press a lit card to play it."),
            lines(
                _("`/daily` opens today's deal"),
                _("`/table start` opens a table"),
                _("`/rules` explains the game"),
                _("`/hand` brings back your cards"),
                _("`/table leave` gives up your seat"),
                _("`/table stop` closes your table"),
                _("`/tournament open` holds a card night"),
                _("`/standings` and `/stats` show scores"),
                _("`/forget-me` erases your data"),
            ),
            _("Alone? Add computers to your table."),
            _about_the_host(request),
        )
        await request.send(Screen("Kwikslag", text))

    @app_commands.command(name="forget-me", description=N_("Erase your name and scores."))
    @with_request
    async def forget_me(self, request: Request) -> None:
        _ = request._
        if Shards.of(request.bot.settings).are_all:
            question = _(
                "Erase your name and scores, in every server? You leave any game you are in. "
                "This cannot be undone."
            )
        else:
            question = _(
                "Erase your name and scores in this server, and in the others that are stored "
                "with it? You leave any game you are in there. This cannot be undone."
            )
        await request.confirm(question, 0, "forget")

    @button("forget", Who.ANYONE)
    async def confirm_forgetting(self, request: Request, no_match: int) -> None:
        _ = request._
        for kind in all_kinds(request.bot):
            await kind.before_erasing(request.user)
        await forget(request.manager, request.user)
        if Shards.of(request.bot.settings).are_all:
            done = _("Your name and scores have been erased.")
        else:
            done = _(
                "Your name and scores have been erased in this server. Some servers are stored "
                "separately, so use `/forget-me` in each one where you have played."
            )
        backups = _("Earlier backups hold them until those are deleted.")
        await request.show(Screen(content=lines(done, backups)))

    @button("cancel", Who.ANYONE)
    async def cancel(self, request: Request, no_match: int) -> None:
        _ = request._
        await request.show(Screen(content=_("Nothing was changed.")))
