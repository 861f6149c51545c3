"""A table's one public message."""

from discord import ButtonStyle

from bot.platform.message import Button, Row, Screen
from cogs.screens import table_text
from cogs.screens.formatter import Pen, lines, paragraphs
from engine.rules import MAX_SEATS, MIN_SEATS
from engine.table.state import Mode, Stage
from engine.table.views import TableView
from engine.tournament.state import Phase
from engine.tournament.views import Progress

FELT = 0x2E7D32


def board(pen: Pen, view: TableView, progress: Progress | None) -> Screen:
    _ = pen._
    if view.stage is Stage.LOBBY:
        return _lobby(pen, view)
    if view.stage is Stage.OVER:
        return after_games(pen, progress) if progress else game_over(pen, view)
    buttons = [show_hand(pen, view.game)]
    welcome = ""
    if view.mode is Mode.PRACTICE:
        buttons.insert(0, pen.button(_("Read the rules"), "rules", style=ButtonStyle.success))
        welcome = _("Read the rules, then practise. You may talk here, and nothing counts yet.")
    elif view.mode is Mode.CASUAL:
        buttons.append(pen.button(_("Rules"), "rules"))
    else:
        buttons += [*silent_buttons(pen), pen.button(_("Leave"), "leave")]
        welcome = silence(pen)
    text = paragraphs(
        welcome,
        table_text.story_so_far(pen, view, every_round=True),
        table_text.seats(pen, view),
        table_text.prompt(pen, view, progress),
    )
    return Screen(table_text.title(pen, view, progress), text, (tuple(buttons),), FELT)


def marks(pen: Pen, game: int) -> set[str]:
    """Button IDs that only a board has, by which one can be found again in a channel."""
    return {pen.id("join"), show_hand(pen, game).id}


def show_hand(pen: Pen, *mark: int) -> Button:
    _ = pen._
    return pen.button(_("Show hand"), "hand", *mark, style=ButtonStyle.primary)


def silent_buttons(pen: Pen) -> tuple[Button, ...]:
    """Slash commands do not work in silence."""
    _ = pen._
    return scores(pen), pen.button(_("Call the trainer"), "call")


def scores(pen: Pen) -> Button:
    _ = pen._
    return pen.button(_("Standings"), "scores")


def silence(pen: Pen) -> str:
    _ = pen._
    return _("🤫 Play in silence. After each round, the table itself decides who takes the pile.")


def lobby_seats(pen: Pen, view: TableView) -> str:
    _ = pen._
    names = (
        _("{name} (host)", name=pen.name(seat.player))
        if seat.player.user == view.host
        else pen.name(seat.player)
        for seat in view.seats
    )
    taken = _("**Seats: {taken} of {total}**", taken=len(view.seats), total=MAX_SEATS)
    return lines(taken, *(f"▫️ {name}" for name in names))


def _lobby(pen: Pen, view: TableView) -> Screen:
    _ = pen._
    about = _.ngettext(
        "A quick card game of {count} set. Press **Join** to play.",
        "A quick card game of {count} sets. Press **Join** to play.",
        view.set_limit or 1,
    )
    if len(view.seats) < MIN_SEATS:
        status = _("It takes three to play. The host can fill seats with computers.")
    else:
        status = _("The host can deal.")
    row = (
        pen.button(_("Join"), "join", style=ButtonStyle.success),
        pen.button(_("Leave"), "leave"),
        pen.button(_("Add computer"), "computer"),
        pen.button(_("Deal"), "deal", style=ButtonStyle.primary),
    )
    return Screen("Kwikslag", paragraphs(about, lobby_seats(pen, view), status), (row,), FELT)


def game_over(pen: Pen, view: TableView) -> Screen:
    _ = pen._
    if not view.set_number:
        return Screen(text=_("This table is closed. Open a new one with `/table start`."))
    text = paragraphs(
        table_text.story_so_far(pen, view, every_round=False), table_text.game_result(pen, view)
    )
    return Screen(_("Game over"), text, (again_row(pen),), FELT)


def again_row(pen: Pen) -> Row:
    _ = pen._
    again = pen.button(_("Play again"), "again", style=ButtonStyle.primary)
    return again, scores(pen)


def after_games(pen: Pen, progress: Progress, *more: Button) -> Screen:
    _ = pen._
    text, buttons = closing_words(pen, progress)
    return Screen(_("The games are over"), text, ((*buttons, scores(pen), *more),), FELT)


def closing_words(pen: Pen, progress: Progress) -> tuple[str, tuple[Button, ...]]:
    """What a player can do once the cards are put away."""
    _ = pen._
    primary = ButtonStyle.primary
    if progress.revealed:
        story = pen.button(_("My story"), "story", style=primary)
        return _("See how your own tournament went."), (story,)
    if progress.solo:
        reveal = pen.button(_("Reveal"), "reveal", style=primary)
        return _("How did that feel, and what was going on? Think, then press **Reveal**."), (
            reveal,
        )
    if progress.phase is Phase.SURVEY:
        survey = pen.button(_("Answer the survey"), "survey", style=primary)
        return _("🤫 Please stay silent a little longer, and answer a few questions."), (survey,)
    return _("You may talk again. Thank you for playing."), ()
