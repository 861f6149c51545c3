"""Buttons that stand on more than one kind of message."""

from discord import ButtonStyle

from bot.platform.message import Button
from cogs.screens.formatter import Formatter


def show_hand(fmt: Formatter, *mark: int) -> Button:
    _ = fmt._
    return fmt.button(_("Show hand"), "hand", *mark, style=ButtonStyle.primary)


def silent_buttons(fmt: Formatter) -> tuple[Button, ...]:
    """Slash commands do not work in the hall."""
    _ = fmt._
    return scores(fmt), call_trainer(fmt), fmt.button(_("Leave"), "leave")


def call_trainer(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Call the trainer"), "call")


def scores(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Standings"), "scores")
