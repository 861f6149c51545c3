"""On this page a trainer puts people at tables, before the learning."""

from discord import ButtonStyle

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, paragraphs
from bot.platform.message import MemberMenu, Screen
from engine.exercise.phases import MAX_TABLES
from engine.exercise.seating import players_needed
from engine.exercise.views import Overview
from engine.rules import MAX_SEATS

TABLES_SHOWN = 7


def seating_page(fmt: Formatter, view: Overview, *, number: int, serial: int) -> Screen:
    """The menu is for table `number`, which is listed among its neighbours."""
    _ = fmt._
    number, chosen = max(1, min(number, MAX_TABLES)), view.chosen_tables

    def line(table: int) -> str:
        name = _("Table {number}", number=table)
        people = fmt.names(player for player in view.people if chosen.get(player.number) == table)
        return (f"👉 **{name}**" if table == number else name) + f" · {people or '–'}"

    first = number - (number - 1) % TABLES_SHOWN
    last = max(2, number, view.tables_planned or 0, *chosen.values())
    if view.tables_planned:
        outlook = _("If you start now, there are {number} tables.", number=view.tables_planned)
    else:
        outlook = _(
            "⚠️ Each table needs three players, so this seating needs {number} in all.",
            number=players_needed(chosen.values()),
        )
    text = paragraphs(
        _("Choose where people start. Everyone else is spread over the tables at random."),
        lines(*map(line, range(first, min(last + 1, first + TABLES_SHOWN)))),
        outlook,
    )
    pick = _("Put people at table {number}…", number=number)
    menu = MemberMenu(pick, fmt.id("put", number, serial), MAX_SEATS)
    others = (
        fmt.button(_("Previous table"), "seating", number - 1, enabled=number > 1),
        fmt.button(_("Next table"), "seating", number + 1, enabled=number < MAX_TABLES),
    )
    clear = _("Clear table {number}", number=number)
    last_row = (
        fmt.button(_("Back"), "panel", style=ButtonStyle.primary),
        fmt.button(clear, "unput", number, enabled=number in chosen.values()),
    )
    return Screen(_("Seating"), text, ((menu,), others, last_row))
