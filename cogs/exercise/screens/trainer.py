"""The trainer's panel is safe to screen-share, since the sheets are behind a button."""

from collections.abc import Sequence

from discord import ButtonStyle
from discord.utils import snowflake_time

from bot.platform.formatter import Formatter, page_buttons, page_number
from bot.platform.markup import escape, length, lines, paragraphs, timestamp
from bot.platform.message import Button, MemberMenu, Row, Screen
from bot.storage.pages import nearest_page
from cogs.exercise.screens import exercise_text, trainer_attention, trainer_tables
from cogs.exercise.screens.setup import Part
from cogs.exercise.screens.trainer_status import (
    HallStatus,
    experienced_players,
    guidance,
    heading,
    next_label,
    warnings,
)
from cogs.tournaments.entrant_list import entrants, head_count, name_pages
from engine.exercise.attention import Missing
from engine.exercise.events import Section
from engine.exercise.seating import MIN_ENTRANTS
from engine.exercise.state import Phase
from engine.exercise.views import Overview
from engine.phrases import N_

TITLE = N_("Trainer's panel")
# Of an embed's 4,096 characters; the rest is for the name and the small print.
TEXT_LENGTH = 3500


def main_panel(fmt: Formatter, view: Overview, hall: HallStatus) -> Screen:
    """It holds only what a trainer needs while talking to the room."""
    _, top = fmt._, _top(fmt, view, hall)
    if view.progress.phase in (Phase.SURVEY, Phase.ENDED):
        return _screen(fmt, view, top, _closing_rows(fmt, view))
    last = fmt.button(_("More"), "panel", 0), fmt.button(_("Refresh"), "panel")
    if view.progress.phase is not Phase.LOBBY:
        return _screen(fmt, view, top, (_main_row(fmt, view), _attention_row(fmt, view), last))
    first = _next(fmt, view), fmt.button(_("Invitation"), "invitation")
    too_few = len(view.people) + view.computers < MIN_ENTRANTS
    computer = (fmt.button(_("Add computer"), "computer"),) if too_few else ()
    text = paragraphs(top, entrants(fmt, view.people, view.computers, TEXT_LENGTH - length(top)))
    return _screen(fmt, view, text, (first, (*computer, *last)))


def more_panel(
    fmt: Formatter, view: Overview, hall: HallStatus, *, page: int, serial: int
) -> Screen:
    """`serial` goes in the menu's ID: Discord sends no second pick from a menu that kept its ID."""
    _ = fmt._
    top = _top(fmt, view, hall, brief=True)
    space = TEXT_LENGTH - length(top)
    people = (MemberMenu(_("Seat, move, remove or make co-trainer…"), fmt.id("person", serial)),)
    if view.progress.phase is Phase.LOBBY:
        names = name_pages(fmt, view.people, space)
        page, pages = nearest_page(page, len(names)), len(names)
        body = lines(head_count(fmt, len(view.people), view.computers), ", ".join(names[page]))
        rows: tuple[Row, ...] = (*_lobby_rows(fmt, view), people)
    else:
        tables = trainer_tables.table_pages(fmt, view, hall.links, space)
        page, pages = nearest_page(page, len(tables)), len(tables)
        body = paragraphs(*tables[page].values())
        rows = (*_running_rows(fmt, view, watch=next(iter(tables[page]))), people)
    if pages > 1:
        body = lines(body, page_number(fmt, page, pages))
        rows += (page_buttons(fmt, page, pages, "panel"),)
    return _screen(fmt, view, paragraphs(top, body), rows)


def watch_panel(fmt: Formatter, view: Overview, hall: HallStatus, number: int) -> Screen:
    """Draw one table as it plays. `number` wraps round."""
    _ = fmt._
    number = (number - 1) % len(view.tables) + 1
    text = paragraphs(heading(fmt, view, hall), trainer_tables.table_detail(fmt, view, number))
    others = (
        fmt.button(_("Previous table"), "watch", number - 1),
        fmt.button(_("Next table"), "watch", number + 1),
        fmt.button(_("All tables"), "panel", 0),
    )
    talk = (
        fmt.button(_("Message this table"), "say", number),
        *_clear_calls(fmt, view),
        fmt.button(_("Refresh"), "watch", number),
    )
    return _screen(fmt, view, text, (_clock_row(fmt, view, "next_in_watch"), others, talk))


def question_panel(
    fmt: Formatter, question: str, verb: str, *arguments: object, others: Sequence[Button] = ()
) -> Screen:
    """Draw a question in the panel's place, so that the answer brings the panel back."""
    _ = fmt._
    confirm = fmt.button(_("Confirm"), verb, *arguments, style=ButtonStyle.danger)
    return Screen(_(TITLE), question, ((confirm, fmt.button(_("Cancel"), "panel"), *others),))


def end_games_button(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("End the games"), "finish")


def expired_panel(fmt: Formatter) -> Screen:
    _ = fmt._
    text = _("⚠️ **This panel is out of date.** Press **Refresh** to see how things stand.")
    return Screen(
        _(TITLE), text, ((fmt.button(_("Refresh"), "panel", style=ButtonStyle.primary),),)
    )


def which_tournament(fmt: Formatter, name: str) -> str:
    """An old panel looks much like a new one."""
    _ = fmt._
    created = timestamp(int(snowflake_time(fmt.match_id).timestamp()), "f")
    return lines(
        name and f"**{escape(name)}**", "*" + _("Tournament of {time}", time=created) + "*"
    )


def live_until(fmt: Formatter, expires: float) -> str:
    _ = fmt._
    time = timestamp(expires, "t")
    return _("This panel updates itself until {time}. **Refresh** extends that.", time=time)


def discussion_button(fmt: Formatter, topic: int, topics: int) -> Button:
    _ = fmt._
    label = _("Discussion {number} of {total}", number=min(topic + 1, topics), total=topics)
    return fmt.button(label, "discuss", topic, style=ButtonStyle.primary, enabled=topic < topics)


def _top(fmt: Formatter, view: Overview, hall: HallStatus, *, brief: bool = False) -> str:
    return paragraphs(
        heading(fmt, view, hall),
        "" if brief else trainer_attention.attention(fmt, view),
        warnings(fmt, hall, closed=view.progress.closed),
        experienced_players(fmt, view),
        "" if brief else guidance(fmt, view, hall),
    )


def _screen(fmt: Formatter, view: Overview, text: str, rows: tuple[Row, ...]) -> Screen:
    title = exercise_text.with_rehearsal_label(fmt, fmt._(TITLE), rehearsal=view.progress.rehearsal)
    return Screen(title, text, rows)


def _next(fmt: Formatter, view: Overview, verb: str = "next") -> Button:
    """It is highlighted only if it is what comes next."""
    progress = view.progress
    is_early = progress.phase is Phase.LEARNING and not progress.practising_pile
    is_timed = progress.phase is Phase.SILENCE and view.options.minutes
    style = ButtonStyle.secondary if is_early or is_timed else ButtonStyle.primary
    return fmt.button(next_label(fmt, progress), verb, progress.steps, style=style)


def _main_row(fmt: Formatter, view: Overview) -> tuple[Button, ...]:
    _, progress = fmt._, view.progress
    if progress.paused:
        return _resume(fmt), _next(fmt, view)
    if progress.phase is Phase.LEARNING and not progress.practising_pile:
        pile = fmt.button(
            _("Practise taking the pile"), "pile", progress.steps, style=ButtonStyle.primary
        )
        return pile, _next(fmt, view)
    return (_next(fmt, view),)


def _attention_row(fmt: Formatter, view: Overview) -> tuple[Button, ...]:
    _ = fmt._
    call = fmt.button(_("Call these players"), "summon", style=ButtonStyle.success)
    return *([call] if view.missing.keys() - {Missing.WAITING} else []), *_clear_calls(fmt, view)


def _back(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Back"), "main_panel")


def _last_buttons(fmt: Formatter, view: Overview) -> tuple[Button, ...]:
    _ = fmt._
    refresh = fmt.button(_("Refresh"), "panel")
    if view.progress.closed and not view.progress.awaits_reveal:
        return (refresh,)
    over = view.progress.phase is Phase.ENDED
    return refresh, fmt.button(_("Close") if over else _("Stop"), "stop", style=ButtonStyle.danger)


def _lobby_rows(fmt: Formatter, view: Overview) -> tuple[Row, ...]:
    _ = fmt._
    computers = [fmt.button(_("Add computer"), "computer")]
    if view.computers:
        computers.append(fmt.button(_("Remove computer"), "fewer"))
    setup = (
        fmt.button(_("Name it"), "name"),
        fmt.button(_("Survey"), "questions", Part.SURVEY),
        fmt.button(_("Discussion (spoiler)"), "questions", Part.DISCUSSION),
        fmt.button(_("Seating"), "seating", 1),
    )
    return setup, tuple(computers), (_back(fmt), *_last_buttons(fmt, view))


def _resume(fmt: Formatter) -> Button:
    _ = fmt._
    return fmt.button(_("Resume"), "resume", style=ButtonStyle.success)


def _clock_row(fmt: Formatter, view: Overview, verb: str = "next") -> tuple[Button, ...]:
    _ = fmt._
    progress = view.progress
    pause = _resume(fmt) if progress.paused else fmt.button(_("Pause"), "pause")
    timed = progress.bell or progress.seconds_left
    return (
        _next(fmt, view, verb),
        pause,
        *([fmt.button(_("Add a minute"), "minute")] if timed else []),
    )


def _clear_calls(fmt: Formatter, view: Overview) -> tuple[Button, ...]:
    _ = fmt._
    if not any(table.calling for table in view.tables):
        return ()
    return (fmt.button(_("Clear calls"), "heard", style=ButtonStyle.success),)


def _running_rows(fmt: Formatter, view: Overview, *, watch: int) -> tuple[Row, ...]:
    _ = fmt._
    tables = fmt.button(_("Watch"), "watch", watch), fmt.button(_("Message every table"), "say")
    sheets = fmt.button(_("Sheets (spoiler)"), "sheets")
    end = [end_games_button(fmt)] if view.progress.phase is Phase.SILENCE else []
    return (
        (*_clock_row(fmt, view), *end),
        (*tables, sheets),
        (_back(fmt), *_last_buttons(fmt, view)),
    )


def _closing_rows(fmt: Formatter, view: Overview) -> tuple[Row, ...]:
    _ = fmt._
    last = _last_buttons(fmt, view)
    if not view.tables:
        return (last,)
    reveal = fmt.button(_("Reveal"), "reveal", style=ButtonStyle.success)
    if view.progress.phase is Phase.SURVEY:
        say = fmt.button(_("Message every table"), "say")
        resume = (_resume(fmt),) if view.progress.paused else ()
        return (*resume, _next(fmt, view), *_attention_row(fmt, view)), (reveal, say), last
    private = (fmt.button(_("Survey answers"), "answers"), fmt.button(_("Report"), "report"))
    if not view.progress.revealed:
        return (reveal, *private), last
    show = (
        fmt.button(_("Sheets"), "show", Section.SHEETS),
        fmt.button(_("Clashes"), "show", Section.CLASHES),
        fmt.button(_("Charts"), "show", Section.CHARTS),
        discussion_button(fmt, view.discussed, view.topics),
    )
    names = _("Use pseudonyms") if view.named else _("Use real names")
    return show, (*private, fmt.button(names, "names", int(not view.named))), last
