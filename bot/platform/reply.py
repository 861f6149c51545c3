"""A reply is a private answer, which only the token of its interaction can change."""

from typing import NamedTuple, Self

import discord

from bot.platform import token_calls
from bot.platform.message import Screen


class Token(NamedTuple):
    """This is all that is kept of an interaction, which would hold the whole clicked message."""

    webhook: discord.Webhook
    user: int
    channel: int

    @classmethod
    def of(cls, interaction: discord.Interaction) -> Self:
        return cls(interaction.followup, interaction.user.id, interaction.channel_id or 0)


class Reply(NamedTuple):
    token: Token
    message: int | None
    followup: bool = False

    async def edit(self, screen: Screen) -> None:
        """This goes by the interaction's token, and so outside the global rate limit."""
        if self.followup and self.message:
            await self.token.webhook.edit_message(self.message, **screen.to_edit())
        else:
            await token_calls.edit_original(self.token.webhook, screen)

    async def delete(self) -> None:
        if self.followup and self.message:
            await self.token.webhook.delete_message(self.message)
        else:
            await token_calls.delete_original(self.token.webhook)
