"""A table in words: the parts that its board and its panels share."""

from cogs.screens import tournament_text
from cogs.screens.formatter import Formatter, lines, listed
from cogs.screens.results import round_result, set_won, standing_in
from engine.phrases import N_
from engine.table.state import Gesture, Mode, Pile, Stage
from engine.table.views import TableView
from engine.tournament.views import Progress

GESTURES = {
    Gesture.PUZZLED: ("🤔", N_("Puzzled")),
    Gesture.NO: ("👎", N_("No")),
    Gesture.YES: ("👍", N_("Yes")),
    Gesture.ANNOYED: ("😤", N_("Annoyed")),
    Gesture.APPLAUSE: ("👏", N_("Applause")),
}


def title(fmt: Formatter, view: TableView, progress: Progress | None) -> str:
    _ = fmt._
    parts = [_("Table {number}", number=view.number)] if progress else []
    if progress and view.game:
        parts.append(_("Game {number} of {total}", number=view.game, total=progress.games))
    elif progress:
        parts.append(_("Practice"))
    if view.set_limit and not progress:
        parts.append(_("Set {number} of {total}", number=view.set_number, total=view.set_limit))
    elif not view.set_limit:
        parts.append(_("Set {number}", number=view.set_number))
    if view.stage is Stage.PLAYING:
        number = len(view.rounds) + 1
        parts.append(_("Round {number} of {total}", number=number, total=view.rounds_in_set))
    return " · ".join(parts)


def story_so_far(fmt: Formatter, view: TableView, *, every_round: bool) -> str:
    """The previous round stays on show, and with it the set's result if it was the last."""
    _ = fmt._
    if view.previous is None:
        return ""
    earlier = view.rounds[:-1] if every_round else ()
    set_result = ""
    if view.stage is Stage.RESTING or not view.rounds:
        number = view.set_number - (not view.rounds)
        set_result = set_won(fmt, number, [view.seats[s].player for s in view.set_winners])
    # Where the players overruled someone, the one who lost should see by how much.
    votes = [finger for finger in view.previous.fingers if finger is not None]
    split = " · ".join(
        f"👉×{votes.count(seat)} {fmt.name(view.seats[seat].player)}" for seat in sorted(set(votes))
    )
    story = lines(
        *(round_result(fmt, view, finished) for finished in earlier),
        round_result(fmt, view, view.previous),
        _("Previous round: {cards}", cards=fmt.cards(view.previous.cards)),
        split if len(set(votes)) > 1 else "",
        set_result,
    )
    # Quoted, to set the past apart from the round in play.
    return "> " + story.replace("\n", "\n> ")


def seats(fmt: Formatter, view: TableView, you: int | None = None) -> str:
    """In playing order from whoever opened this round, so the cards read as they were played."""
    first = view.plays[0].seat if view.plays else view.turn or 0
    count = len(view.seats)
    _ = fmt._
    names = listed([fmt.name(shown.player) for shown in view.waiting], 1)
    waiting = _("Joining at the next deal: {names}", names=names)
    return lines(
        *(_seat(fmt, view, (first + offset) % count, you) for offset in range(count)),
        waiting if view.waiting else "",
    )


def _seat(fmt: Formatter, view: TableView, seat: int, you: int | None) -> str:
    _ = fmt._
    shown = view.seats[seat]
    name = fmt.name(shown.player)
    if seat == you:
        name = _("{name} (you)", name=name)
    name = standing_in(fmt, shown, name)
    card = next((play.card for play in view.plays if play.seat == seat), None)
    if card:
        lead = f"{fmt.face(card)}**{card}** {name}"
    else:
        lead = f"▶️ **{name}**" if seat == view.turn else f"▫️ {name}"
    won = _.ngettext("{count} round", "{count} rounds", shown.won)
    line = f"{lead} · {won}"
    if shown.sets:
        line += " · 🏆 " + _.ngettext("{count} set", "{count} sets", shown.sets)
    if isinstance(shown.gesture, Gesture):
        line += f" {GESTURES[shown.gesture][0]}"
    elif shown.gesture:
        line += f" ☝️{shown.gesture}"
    # The other players are not told who calls.
    return line + (" 🙋" if shown.calling and you in (None, seat) else "")


def prompt(
    fmt: Formatter, view: TableView, progress: Progress | None, you: int | None = None
) -> str:
    """What the table is waiting for, and until when."""
    _ = fmt._
    clock = tournament_text.clock(fmt, progress) if progress else ""
    if progress and progress.paused:
        return clock
    if view.stage is not Stage.PLAYING:
        resting = _("This table is resting. Press **Show hand** to play on.")
        return "" if progress and progress.style.self_guided else lines(resting, clock)
    if view.mode is Mode.CASUAL and not view.attended:
        return _("Everyone is away. Press **Show hand** to play on, or the table closes soon.")
    gathering = _("The clock starts once everyone has pressed **Show hand**.")
    return lines(awaited(fmt, view, you), clock or (gathering if view.gathering else ""))


def awaited(fmt: Formatter, view: TableView, you: int | None = None) -> str:
    """The card, or the fingers, that a set in play is waiting for."""
    _ = fmt._
    if view.pile:
        return _pile(fmt, view, view.pile)
    if view.turn == you:
        turn = _("**Your turn.**")
    else:
        turn = _("Waiting for **{name}**.", name=fmt.name(view.seats[view.turn or 0].player))
    if view.plays:
        suit = view.plays[0].card.suit
        turn += " " + _("Suit to follow: **{suit}** {sign}.", suit=fmt.suit(suit), sign=suit)
    else:
        turn += " " + _("Any card may open.")
    return lines(turn, _time_left(fmt, view))


def _time_left(fmt: Formatter, view: TableView) -> str:
    _ = fmt._
    return _("⏱️ Time runs out {when}.", when=fmt.time(view.deadline)) if view.deadline else ""


def _pile(fmt: Formatter, view: TableView, pile: Pile) -> str:
    _ = fmt._
    players = [shown.player for shown in view.seats]
    if pile.disputed:
        heading = _("**The table disagrees.** Point at who gets the pile: most fingers win.")
    elif view.mode is Mode.VOTE:
        heading = _("**Whose pile is it?** Everyone points: most fingers win.")
    elif pile.claim is None:
        heading = _("**Whose pile is it?** Take it, or point at the winner.")
    else:
        heading = _(
            "**The pile goes to {name}**, unless someone objects. Point at them to agree.",
            name=fmt.name(players[pile.claim]),
        )
    fingers = []
    for target in sorted({finger for finger in pile.fingers if finger is not None}):
        by = fmt.names(p for p, f in zip(players, pile.fingers, strict=True) if f == target)
        fingers.append(f"{by} 👉 **{fmt.name(players[target])}**")
    objectors = _("✋ Objecting: {names}", names=fmt.names(players[s] for s in pile.objectors))
    return lines(heading, *fingers, objectors if pile.objectors else "", _time_left(fmt, view))
