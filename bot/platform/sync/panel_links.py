"""These buttons bring a private panel back."""

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.message import Button, Screen


def show_hand_button(fmt: Formatter, *mark: int) -> Button:
    _ = fmt._
    return fmt.button(_("Show hand"), "hand", *mark, style=ButtonStyle.primary)


def open_panel_button(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Open the panel"), "panel", style=ButtonStyle.primary)


def replaced_panel(fmt: Formatter, *, control: bool) -> Screen:
    _ = fmt._
    button = open_panel_button(fmt) if control else show_hand_button(fmt)
    moved = _("This panel has moved to a newer message.")
    return Screen(content=moved, rows=((button,),), layout=not control)
