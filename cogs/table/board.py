"""A table's one public message."""

from discord import ButtonStyle

from bot.platform.formatter import Formatter, lines, paragraphs
from bot.platform.message import Button, Row, Screen
from cogs.exercise.screens import tournament_text
from cogs.table import buttons, par, prompts, results, table_text
from engine.events import Ending
from engine.exercise.views import Progress
from engine.phrases import N_
from engine.players import Level, Player
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.table.state import Mode, Stage
from engine.table.views import TableView

TABLE_GREEN = 0x2E7D32
LEVELS = {Level.EASY: N_("easy"), Level.NORMAL: N_("normal"), Level.HARD: N_("hard")}


def board(fmt: Formatter, view: TableView, progress: Progress | None) -> Screen:
    """Of a casual table, one that is practising, or an open tournament's only one."""
    _ = fmt._
    if view.stage is Stage.LOBBY:
        return _lobby(fmt, view)
    if view.mode is Mode.OPEN and view.stage is not Stage.PLAYING:
        return _played_out(fmt, view, progress)
    if view.stage is Stage.OVER:
        return closed(fmt, view)
    if view.mode is Mode.PRACTICE:
        read = buttons.read_rules(fmt)
        row: Row = read, own_hand(fmt, view.game), buttons.call_trainer(fmt)
        welcome = _("Read the rules, then practise. You may talk here, and nothing counts yet.")
    else:
        row, welcome = (own_hand(fmt, view.game), buttons.rules(fmt)), ""
    short = table_text.with_short_names(view)
    finished = view.rounds or filter(None, [view.previous])
    text = paragraphs(
        "" if view.previous else welcome,
        lines(prompts.for_board(fmt, short, progress), in_play(fmt, short, progress)),
        lines(
            *(results.round_result(fmt, view, each, with_card=True) for each in finished),
            table_text.last_set(fmt, view),
        ),
        lines(
            table_text.score(fmt, short),
            table_text.comings_and_goings(fmt, short),
            tournament_text.bell(fmt, progress) if progress else "",
        ),
    )
    footer = table_text.place(fmt, view, progress)
    return Screen(text=text, rows=(row,), colour=TABLE_GREEN, footer=footer)


def _played_out(fmt: Formatter, view: TableView, progress: Progress | None) -> Screen:
    """It stays as the game's record."""
    rounds = (results.round_result(fmt, view, each, with_card=True) for each in view.rounds)
    unfinished = len(view.rounds) < view.rounds_in_set
    why = results.ended_early(fmt, view) or fmt._("This tournament is over.")
    text = paragraphs(
        why if unfinished else "",
        lines(*rounds),
        table_text.last_set(fmt, view),
        par.at_table(fmt, view, explain=view.game == 1),
    )
    return Screen(text=text, colour=TABLE_GREEN, footer=table_text.place(fmt, view, progress))


def in_play(fmt: Formatter, view: TableView, progress: Progress | None) -> str:
    """The round as an onlooker sees it."""
    return lines(
        prompts.time_left(fmt, view, progress),
        table_text.round_in_play(fmt, view, large=False),
        table_text.yet_to_play(fmt, view),
        table_text.fingers(fmt, view, view.pile) if view.pile else "",
    )


def marks(fmt: Formatter, view: TableView | None) -> set[str]:
    """Button IDs that only this board has, by which it can be found again in a channel."""
    lobby = {fmt.id("join")} if view is None or view.mode is Mode.CASUAL else set()
    return lobby | ({own_hand(fmt, view.game).id} if view else set())


def own_hand(fmt: Formatter, game: int) -> Button:
    """The game sets a board's `Show hand` apart from that of any other message."""
    return buttons.show_hand(fmt, game)


def hosting(fmt: Formatter, view: TableView) -> tuple[Button, ...]:
    _ = fmt._
    row = [
        fmt.button(_("Deal"), "deal", style=ButtonStyle.primary),
        fmt.button(_("Add computer"), "computer"),
    ]
    if any(seat.player.computer for seat in view.seats):
        row.append(fmt.button(_("Remove computer"), "fewer"))
    return tuple(row)


def _lobby(fmt: Formatter, view: TableView) -> Screen:
    """It reads true to all, whether or not they have a seat."""
    _ = fmt._
    about = _.ngettext(
        "A quick card game of {count} set.",
        "A quick card game of {count} sets.",
        view.set_limit or 1,
    )
    people = sum(not seat.player.computer for seat in view.seats)
    welcome = _("Anyone can **Join**.") if people < MAX_SEATS else ""
    taken = _("**Seats: {taken} of {total}**", taken=len(view.seats), total=MAX_SEATS)
    seats = (f"▫️ {_in_lobby(fmt, view, seat.player)}" for seat in view.seats)
    if len(view.seats) < MIN_SEATS:
        status = _("It takes three to play. The host can fill seats with computers.")
    elif people < len(view.seats) == MAX_SEATS:
        status = _("The host can deal. A computer gives its seat to whoever joins.")
    else:
        status = _("The host can deal.")
    row = buttons.join(fmt, lit=True), buttons.leave(fmt)
    text = paragraphs(f"{about} {welcome}", lines(taken, *seats), status)
    return Screen("Kwikslag", text, (row, hosting(fmt, view)), TABLE_GREEN)


def _in_lobby(fmt: Formatter, view: TableView, player: Player) -> str:
    _ = fmt._
    name = fmt.name(player)
    if player.level:
        return f"{name} ({_(LEVELS[player.level])})"
    return _("{name} (host)", name=name) if player.user == view.host else name


def replaced(fmt: Formatter) -> Screen:
    _ = fmt._
    return Screen(content=_("This table's board has moved to a newer message."))


def closed(fmt: Formatter, view: TableView) -> Screen:
    """A game's result is posted once, in a message of its own."""
    _ = fmt._
    why = results.ended_early(fmt, view) if view.ending is Ending.INTERRUPTED else ""
    return Screen(text=lines(_("This table is closed. Open a new one with `/table start`."), why))
