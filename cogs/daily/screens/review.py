"""These functions draw a review, and a set that is played again from one of its cards."""

from collections.abc import Callable
from dataclasses import replace

from discord import ButtonStyle

from bot.platform.formatter import Formatter, in_rows
from bot.platform.markup import lines, paragraphs
from bot.platform.message import Button, Screen, small_print
from cogs.daily.screens import panel, text
from cogs.table import panel_buttons, table_text
from cogs.table.frame import Frame
from cogs.table.panel import WAITING, thumbs_line
from engine.cards import Card
from engine.daily.review import CostlyCard, Verdict
from engine.daily.views import TryView
from engine.table.views import SeatView


def _to_result(fmt: Formatter, date: str) -> Button:
    _ = fmt._
    return text.any_day(fmt).button(_("Result"), "day_result", date)


def nothing_lost(fmt: Formatter, view: TryView) -> Screen:
    _ = fmt._
    if view.rounds == view.best:
        about = _("🌟 **Perfect.** No line of play wins more.")
    else:
        about = _("No card that you played cost a round. The day ended before you played the rest.")
    return Screen(_("Review"), about, ((_to_result(fmt, view.date),),), WAITING)


def costly_card(
    fmt: Formatter, date: str, costly: CostlyCard, verdict: Verdict, page: int, pages: int
) -> Screen:
    _, view = fmt._, verdict.view
    table = table_text.with_short_names(view.table)
    on_table = table_text.round_in_play(fmt, table, large=False)
    played, better = (f"**{fmt.card(card)}**" for card in (costly.card, verdict.best))
    about = paragraphs(
        lines(
            small_print(table_text.position(fmt, table, 0)),
            lines(_("On the table:"), on_table) if on_table else _("You opened this round."),
        ),
        lines(
            _("Your hand:"),
            "### " + fmt.cards(panel_buttons.in_order(view)),
            small_print(thumbs_line(fmt, view)),
        ),
        lines(
            _("You played {card}.", card=played),
            _.ngettext(
                "{card} would have won **{count} more round**.",
                "{card} would have won **{count} more rounds**.",
                costly.cost,
                card=better,
            ),
            small_print(
                _(
                    "With best play after it, this set brings you {best} instead of {own}.",
                    best=costly.before,
                    own=costly.after,
                )
            ),
        ),
        _verdict(fmt, verdict),
    )
    turn = text.any_day(fmt).button
    rows = (
        (fmt.button(_("Try again from here"), "retry", page, "", 0, style=ButtonStyle.primary),),
        (
            turn(_("Back"), "review", date, page - 1, enabled=page > 0),
            turn(_("Next card"), "review", date, page + 1, enabled=page < pages - 1),
            _to_result(fmt, date),
        ),
    )
    title = _("Review") + " · " + _("Card {number} of {total}", number=page + 1, total=pages)
    return Screen(title, about, rows, WAITING)


def _verdict(fmt: Formatter, verdict: Verdict) -> str:
    _ = fmt._
    if verdict.is_error:
        return _(
            "❌ **This was an error:** a strong computer that sees only what you saw wins more, "
            "with {card}.",
            card=fmt.card(verdict.hard),
        )
    return _(
        "🎲 **This was bad luck:** a strong computer that sees only what you saw does no better."
    )


def _to_review(fmt: Formatter, date: str, page: int) -> Button:
    _ = fmt._
    return text.any_day(fmt).button(_("Review"), "review", date, page)


def retry(
    fmt: Formatter,
    date: str,
    page: int,
    view: SeatView,
    hint: Card | None,
    id_for: Callable[[Card | None], str],
) -> Screen:
    """`id_for` gives the ID of a card's button or, for None, of the one that asks for hints."""
    _ = fmt._
    news = _("💡 The best line plays {card} now.", card=fmt.card(hint)) if hint else ""
    screen = panel.in_play(fmt, view, Frame(news=news, reminders=_("This replay does not count.")))
    held = (button for row in panel_buttons.hand(fmt, view, paused=False) for button in row)
    cards = zip(held, panel_buttons.in_order(view), strict=True)
    hand = in_rows([b._replace(id=id_for(card)) for b, card in cards], panel_buttons.CARDS_PER_ROW)
    hints = () if hint else (Button(_("Show the best line"), id_for(None)),)
    return replace(screen, rows=(*hand, (*hints, _to_review(fmt, date, page))))


def retried(
    fmt: Formatter, date: str, page: int, view: SeatView, costly: CostlyCard, own: int
) -> Screen:
    """`own` is what the person won in this set in the try that counted."""
    _, won = fmt._, view.table.seats[view.seat].won
    about = paragraphs(
        lines(
            "## " + text.out_of(fmt, won, costly.before),
            _(
                "This time you won {rounds} in this set, and in your try {own}.",
                rounds=fmt.rounds(won),
                own=own,
            ),
            _("This replay does not count."),
        ),
        panel.last_round(fmt, view),
    )
    again = fmt.button(_("Try again"), "retry", page, "", 0)
    return Screen(_("Review"), about, ((_to_review(fmt, date, page), again),), WAITING)
