"""These functions show an entrant their sheet, and the way to their table."""

from functools import partial

from discord import ButtonStyle

from bot.matches.records import Match
from bot.matches.rooms import room
from bot.platform.formatter import with_shared_labels
from bot.platform.markup import channel_link, lines, paragraphs
from bot.platform.message import Screen
from bot.platform.requests.answers import show_rules
from bot.platform.requests.request import Request
from bot.platform.sync.open_panels import LAST_EDIT_SECONDS
from bot.platform.sync.open_sheets import OpenSheet
from bot.platform.sync.panel_links import show_hand_button
from bot.wording.errors import SENTENCES
from cogs.exercise import secrecy
from cogs.exercise.rooms import room_name
from cogs.exercise.screens.exercise_text import PRIVATE_PANEL
from cogs.exercise.screens.lesson import lesson
from cogs.table.sheet import sheet_screen
from engine.errors import Reason
from engine.exercise import learning
from engine.exercise.state import Exercise
from engine.sheets import Sheet

# How long a latecomer may look at their sheet.
READING_SECONDS = 120


def at_own_table(request: Request, match: Match[Exercise]) -> bool:
    table = match.state.table_of(request.user)
    return table is not None and request.channel == room(match, room_name(table)).channel


def directions(request: Request, match: Match[Exercise]) -> Screen:
    _ = request._
    table = match.state.table_of(request.user)
    if table is None or match.state.over:
        if match.state.tables:
            return Screen(content=_("The rules have been put away."))
        entered = _("You are in. You will be pinged at your table when play begins.")
        private = with_shared_labels(_(PRIVATE_PANEL), _, request.shared_language)
        return Screen(content=paragraphs(entered, private))
    if match.state.awaits_trainer:
        # Nobody is let into a thread until the trainer has resumed.
        return Screen(content=_(SENTENCES[Reason.PAUSED]))
    if at_own_table(request, match):
        button = show_hand_button(request.formatter(match.id))
        return Screen(content=_("Press **Show hand** when you are ready."), rows=((button,),))
    channel = room(match, room_name(table)).channel
    place = channel_link(channel) if channel else _("Table {number}", number=table.number)
    sentence = _("You now play at {table}. Go there and press **Show hand**.", table=place)
    return Screen(content=with_shared_labels(sentence, _, request.shared_language))


async def show_unread_sheet(request: Request, match: Match[Exercise]) -> bool:
    """Show an unread sheet for a short time, and return whether there was one."""
    _ = request._
    if (sheet := learning.unread_sheet(match.state, request.user)) is None:
        return False
    fmt = request.formatter(match.id)
    done = fmt.button(_("I have read it"), "read", style=ButtonStyle.primary)
    note = _("**Read this now: it goes away in two minutes.** Then press **I have read it**.")
    note = lines(note, with_shared_labels(_(PRIVATE_PANEL), _, request.shared_language))
    await request.note_sheet_read(sheet)
    look = await request.send(sheet_screen(fmt, sheet, (done,), note=note))
    shown = OpenSheet(match, look, partial(directions, request, match))
    request.sync.sheets.add(shown, READING_SECONDS)
    # Only once it has arrived, so that a failed answer does not use up the look.
    await request.act(match, partial(learning.mark_sheet_read, user=request.user))
    return True


async def read_own_sheet(request: Request, match: Match[Exercise]) -> Sheet:
    sheet = secrecy.sheet_to_learn(request.manager, request.asker, match)
    await request.note_sheet_read(sheet)
    return sheet


async def teach(request: Request, match: Match[Exercise], feedback: str = "") -> None:
    """Answer with the sheet and its next question."""
    exercise = match.state
    sheet = await read_own_sheet(request, match)
    passed = exercise.entrant(request.user).passed
    screen = lesson(request.formatter(match.id), exercise.options.pack, sheet, passed, feedback)
    await show_for_learning(request, match, screen)
    await request.act(match, partial(learning.mark_sheet_read, user=request.user))


async def show_for_learning(request: Request, match: Match[Exercise], screen: Screen) -> None:
    """A solo player has no thread that takes the rules away, so the bot does."""
    _ = request._
    reply = await show_rules(request, match, screen)
    if match.state.solo:
        button = show_hand_button(request.formatter(match.id))
        gone = Screen(content=_("The rules have been put away."), rows=((button,),))
        # The rules go when the learning ends, or just before their token expires.
        request.sync.sheets.add(OpenSheet(match, reply, lambda: gone), LAST_EDIT_SECONDS)
