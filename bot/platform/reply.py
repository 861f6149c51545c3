"""A private answer, which only the interaction that made it can change."""

from typing import NamedTuple

import discord

from bot.platform.message import Screen


class Reply(NamedTuple):
    interaction: discord.Interaction
    message: int | None
    followup: bool = False

    async def edit(self, screen: Screen) -> None:
        """This goes by the interaction's token, and so outside the global rate limit."""
        if self.followup and self.message:
            await self.interaction.followup.edit_message(self.message, **screen.to_edit())
        else:
            await self.interaction.edit_original_response(**screen.to_edit())

    async def delete(self) -> None:
        if self.followup and self.message:
            await self.interaction.followup.delete_message(self.message)
        else:
            await self.interaction.delete_original_response()
