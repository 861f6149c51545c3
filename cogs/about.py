"""`/help` and `/forget-me`."""

from discord import app_commands
from discord.ext import commands

from bot.platform.message import Screen
from bot.wording.language import N_
from cogs.interaction.request import Ask
from cogs.interaction.router import button, served
from cogs.interaction.steps import confirm
from cogs.screens.formatter import lines, paragraphs
from cogs.sync.coordinator import director_of


class About(commands.Cog):
    @app_commands.command(description=N_("What Kwikslag is, and how to start."))
    @served
    async def help(self, ask: Ask) -> None:
        _ = ask._
        text = paragraphs(
            _("A quick card game for 3 to 6. Your hand is private: press a lit card to play it."),
            lines(
                _("`/table start` opens a table"),
                _("`/rules` explains the game"),
                _("`/hand` brings back your cards"),
                _("`/table leave` gives up your seat"),
                _("`/standings` and `/stats` show scores"),
                _("`/forget-me` erases your data"),
            ),
            _("Alone? Add computers to your table."),
        )
        await ask.send(Screen("Kwikslag", text))

    @app_commands.command(name="forget-me", description=N_("Erase everything stored about you."))
    @served
    async def forget_me(self, ask: Ask) -> None:
        _ = ask._
        question = _(
            "Erase your name and scores, in every server? You leave any game you are in. "
            "This cannot be undone."
        )
        await confirm(ask, question, 0, "forget")

    @button("forget")
    async def confirm_forgetting(self, ask: Ask, match_id: int) -> None:
        _ = ask._
        await ask.manager.forget(ask.user)
        director_of(ask).sections.forget()
        await ask.show(Screen(content=_("Your name and scores have been erased.")))

    @button("cancel")
    async def cancel(self, ask: Ask, match_id: int) -> None:
        _ = ask._
        await ask.show(Screen(content=_("Nothing was changed.")))
