"""The running program. `Settings` and `create_bot` are the whole of the public Python API."""

from typing import TYPE_CHECKING

from bot.settings import Settings

if TYPE_CHECKING:
    from bot.platform.client import Kwikslag

__all__ = ["Settings", "create_bot"]


def create_bot(settings: Settings) -> "Kwikslag":
    """A bot that sets itself up when it starts. Creating it does no I/O."""
    # Imported late, or every module in this package would load discord.
    from bot.platform.client import Kwikslag

    return Kwikslag(settings)
