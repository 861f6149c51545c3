"""The trainer's panel. It is safe to screen-share: sheets are only ever behind a button."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from discord import ButtonStyle

from bot.platform.message import Button, Menu, Row, Screen
from cogs.screens import lobby
from cogs.screens.formatter import Formatter, lines, paragraphs
from cogs.screens.standings import page_buttons, page_number
from engine.events import Section
from engine.table.state import Presence, Stage
from engine.table.views import PublicSeat, TableView
from engine.tournament.reveal import DISCUSSION_TOPICS
from engine.tournament.state import Phase
from engine.tournament.views import Overview

# With names cut to this length, a page fits one embed whatever they hold.
TABLES_A_PAGE = 7
NAME_LENGTH = 16


@dataclass(frozen=True, slots=True)
class HallStatus:
    """How things stand on Discord: a link to each table's thread, and what went wrong."""

    links: Mapping[int, str]
    made: int
    needed: int
    remade: tuple[int, ...]
    on_trust: bool
    advice: str


def trainer_panel(fmt: Formatter, view: Overview, hall: HallStatus, page: int) -> Screen:
    _ = fmt._
    in_play = view.progress.phase in (Phase.LEARNING, Phase.SILENCE)
    tables, turners = _tables(fmt, view, hall, page) if in_play else ("", ())
    text = paragraphs(
        _status(fmt, view),
        lobby.entrants(fmt, view) if view.progress.phase is Phase.LOBBY else "",
        "" if view.closed else _hall_status(fmt, view, hall),
        tables,
    )
    rows = _running_rows(fmt, view) if in_play else _other_rows(fmt, view)
    return Screen(_("Trainer's panel"), text, (*rows, turners))


def _status(fmt: Formatter, view: Overview) -> str:
    _ = fmt._
    progress = view.progress
    if progress.revealed:
        return _(
            "**Debrief**\nThe first row posts in the channel where you created the tournament."
        )
    match progress.phase:
        case Phase.LOBBY:
            return _("**Lobby**\nPress **Next** to seat everyone and start the learning.")
        case Phase.LEARNING:
            status = lines(
                _("**Learning**\nPress **Next** to start the silence and the first game."),
                _(
                    "Passed the questions: {done} of {total}.",
                    done=len(view.passed),
                    total=len(view.people),
                ),
            )
        case Phase.SILENCE:
            game = _("Game {number} of {total}", number=view.game, total=progress.games)
            status = _("**{game}**\nPress **Next** to ring the bell.", game=game)
        case Phase.SURVEY:
            return lines(
                _("**Survey**\nThe silence holds until you press **Next** or **Reveal**."),
                _("Answered: {done} of {total}.", done=view.surveyed, total=len(view.people)),
            )
        case Phase.ENDED:
            return _("**The games are over**, and everyone may talk.")
    if progress.paused:
        return lines(status, _("⏸️ **The trainer has paused the game.**"))
    bell = progress.bell and _("🔔 The bell rings {when}.", when=fmt.time(progress.bell))
    return lines(status, bell or "")


def _hall_status(fmt: Formatter, view: Overview, hall: HallStatus) -> str:
    _ = fmt._
    threads = _("Threads ready: {done} of {total}.", done=hall.made, total=hall.needed)
    trust = _("⚠️ The bot cannot enforce the silence. You can go on, on trust.")
    numbers = ", ".join(map(str, hall.remade))
    remade = _("⚠️ Deleted threads were made again, for these tables: {numbers}.", numbers=numbers)
    return lines(
        threads if view.progress.phase is Phase.LEARNING or hall.made < hall.needed else "",
        trust if hall.on_trust else "",
        hall.advice,
        remade if hall.remade else "",
    )


def _tables(
    fmt: Formatter, view: Overview, hall: HallStatus, page: int
) -> tuple[str, tuple[Button, ...]]:
    """Tables that call come first, so that a call is never on a page that nobody looks at."""
    _ = fmt._
    tables = sorted(view.tables, key=lambda t: not t.calling)
    pages = -(-len(tables) // TABLES_A_PAGE)
    page = max(0, min(page, pages - 1))
    shown = tables[page * TABLES_A_PAGE : (page + 1) * TABLES_A_PAGE]
    key = _("🙋 calls you · 💤 idle · 🚪 left · ⏳ waits for a seat")
    if view.progress.phase is Phase.LEARNING:
        key += " · " + _("📖 has not passed yet")
    text = lines(*(_table(fmt, view, table, hall.links.get(table.number)) for table in shown))
    if pages == 1:
        return paragraphs(text, key), ()
    callers = [str(t.number) for t in tables if t.calling]
    calls = _("🙋 Calls from these tables: {numbers}.", numbers=", ".join(callers))
    text = paragraphs(calls if callers else "", text, lines(key, page_number(fmt, page, pages)))
    return text, page_buttons(fmt, page, pages, "panel")


def _table(fmt: Formatter, view: Overview, table: TableView, link: str | None) -> str:
    _ = fmt._
    name = _("Table {number}", number=table.number)
    parts = [f"**[{name}]({link})**" if link else f"**{name}**"]
    if table.stage is Stage.PLAYING:
        parts.append(
            _("set {set}, round {round}", set=table.set_number, round=len(table.rounds) + 1)
        )
    else:
        parts.append(_("resting"))
    if table.mode.silent:
        parts.append(_.ngettext("{count} dispute", "{count} disputes", table.disputes))
    for seat in table.seats:
        if marks := _marks(view, seat):
            short = replace(seat.player, name=seat.player.name[:NAME_LENGTH])
            parts.append(f"{marks} {fmt.name(short)}")
    if table.waiting:
        parts.append(
            "🙋" * any(seat.calling for seat in table.waiting) + f"⏳×{len(table.waiting)}"
        )
    return " · ".join(parts)


def _marks(view: Overview, seat: PublicSeat) -> str:
    if seat.player.computer:
        return ""
    if seat.presence in (Presence.LEFT, Presence.REMOVED):
        return "🚪"
    learning = view.progress.phase is Phase.LEARNING
    marks = {
        "🙋": seat.calling,
        "💤": seat.presence is Presence.IDLE,
        "📖": learning and seat.player.number not in view.passed,
    }
    return "".join(mark for mark, applies in marks.items() if applies)


def _next(fmt: Formatter, view: Overview) -> Button:
    _ = fmt._
    return fmt.button(_("Next"), "next", view.progress.steps, style=ButtonStyle.primary)


def _people(fmt: Formatter) -> Row:
    _ = fmt._
    return (Menu(_("Seat, move, remove or make co-trainer…"), fmt.id("person")),)


def _last_buttons(fmt: Formatter, view: Overview) -> tuple[Button, ...]:
    _ = fmt._
    refresh = fmt.button(_("Refresh"), "panel")
    if view.closed:
        return (refresh,)
    over = view.progress.phase is Phase.ENDED
    return refresh, fmt.button(_("Close") if over else _("Stop"), "stop", style=ButtonStyle.danger)


def _running_rows(fmt: Formatter, view: Overview) -> tuple[Row, ...]:
    _ = fmt._
    paused = view.progress.paused
    clock = [
        _next(fmt, view),
        fmt.button(_("Resume"), "resume") if paused else fmt.button(_("Pause"), "pause"),
    ]
    if view.progress.bell:
        clock.append(fmt.button(_("Add a minute"), "minute"))
    talk = [
        fmt.button(_("Message every table"), "say"),
        fmt.button(_("Sheets (spoiler)"), "sheets"),
    ]
    if any(table.calling for table in view.tables):
        talk.append(fmt.button(_("Clear calls"), "heard", style=ButtonStyle.success))
    return tuple(clock), (*talk, *_last_buttons(fmt, view)), _people(fmt)


def _other_rows(fmt: Formatter, view: Overview) -> tuple[Row, ...]:
    _ = fmt._
    last = _last_buttons(fmt, view)
    if view.progress.phase is Phase.LOBBY:
        computer = fmt.button(_("Add computer"), "computer")
        return (_next(fmt, view), computer, *last), _people(fmt)
    if not view.tables:
        return (last,)
    reveal = fmt.button(_("Reveal"), "reveal", style=ButtonStyle.success)
    if view.progress.phase is Phase.SURVEY:
        return (_next(fmt, view), reveal, fmt.button(_("Message every table"), "say")), last
    private = (fmt.button(_("Survey answers"), "answers"), fmt.button(_("Report"), "report"))
    if not view.progress.revealed:
        return (reveal, *private), last
    show = (
        fmt.button(_("Sheets"), "show", Section.SHEETS),
        fmt.button(_("Clashes"), "show", Section.CLASHES),
        fmt.button(_("Charts"), "show", Section.CHARTS),
        discussion_button(fmt, view.discussed),
    )
    names = _("Use pseudonyms") if view.named else _("Use real names")
    return show, (*private, fmt.button(names, "names", int(not view.named))), last


def discussion_button(fmt: Formatter, topic: int) -> Button:
    _ = fmt._
    number = min(topic + 1, DISCUSSION_TOPICS)
    label = _("Discussion {number} of {total}", number=number, total=DISCUSSION_TOPICS)
    left = topic < DISCUSSION_TOPICS
    return fmt.button(label, "discuss", topic, style=ButtonStyle.primary, enabled=left)
