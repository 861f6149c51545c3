"""The running program. `Settings` and `create_bot` are the whole of the public Python API."""

from bot.platform.client import create_bot
from bot.settings import Settings

__all__ = ["Settings", "create_bot"]
