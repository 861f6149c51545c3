"""A table's board, its panels and a watching trainer share these texts."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from bot.platform.formatter import Formatter
from bot.platform.markup import lines, short_list
from bot.wording.gestures import signs
from cogs.table import results
from engine.rules import MAX_SEATS
from engine.table.state import Pile, Play, Stage
from engine.table.views import PublicSeat, TableView

NAME_LENGTH = 11
WINNER = "👑"


def with_short_names(view: TableView) -> TableView:
    """Shorten names so that a card and its player fit a phone's line. Names stay distinct."""
    names = [seat.player.name for seat in view.seats]
    if all(len(name) <= NAME_LENGTH for name in names):
        return view
    forms = [_short_forms(name, seat) for seat, name in enumerate(names, 1)]
    counts = Counter(form for own in forms for form in set(own))
    short = (next((form for form in own if counts[form] == 1), own[-1]) for own in forms)
    seats = (
        replace(seat, player=replace(seat.player, name=name))
        for seat, name in zip(view.seats, short, strict=True)
    )
    return replace(view, seats=tuple(seats))


def _short_forms(name: str, seat: int) -> tuple[str, ...]:
    """Return shorter forms, best first. The end of a name often tells two Sams apart."""
    if len(name) <= NAME_LENGTH:
        return (name,)
    first = name.split()[0]
    start = first if 3 <= len(first) <= NAME_LENGTH else name[: NAME_LENGTH - 3].rstrip() + "…"
    stub = name[: NAME_LENGTH - 5].rstrip()
    return start, f"{stub}…{name[-4:].lstrip()}", f"{stub}…{seat}"


def position(fmt: Formatter, view: TableView, games: int) -> str:
    """Say which table, game, set and round this is. Only a tournament numbers its tables."""
    _ = fmt._
    parts = [_("Table {number}", number=view.number)] if view.number else []
    if view.game:
        parts.append(_("Game {number} of {total}", number=view.game, total=games))
    elif view.number:
        parts.append(_("Practice"))
    if view.set_limit and not view.number:
        parts.append(_("Set {number} of {total}", number=view.set_number, total=view.set_limit))
    elif not view.set_limit:
        parts.append(_("Set {number}", number=view.set_number))
    number = len(view.rounds) + 1
    if view.stage is Stage.PLAYING and view.game:
        parts.append(_("Round {number}", number=number))
    elif view.stage is Stage.PLAYING:
        parts.append(_("Round {number} of {total}", number=number, total=view.rounds_in_set))
    return " · ".join(parts)


def _gestures(fmt: Formatter, seat: PublicSeat) -> str:
    return "\u00a0" + signs(seat.gestures, fmt.card) if seat.gestures else ""


def _name_with_gestures(fmt: Formatter, seat: PublicSeat) -> str:
    return fmt.name(seat.player) + _gestures(fmt, seat)


def round_in_play(fmt: Formatter, view: TableView, *, large: bool) -> str:
    return _card_lines(fmt, view, view.plays, None, large=large)


def finished_round(fmt: Formatter, view: TableView, *, large: bool) -> str:
    """Where the rules are public, a round stays on the table until the next one's first card."""
    last = view.previous
    if view.plays or last is None or not view.public_rules:
        return ""
    return _card_lines(fmt, view, last.plays, last.winner, large=large)


def _card_lines(
    fmt: Formatter, view: TableView, plays: Iterable[Play], winner: int | None, *, large: bool
) -> str:
    """Return a heading for each card, in playing order. Only cards with faces get large ones."""
    # Six of them, with the gestures' buttons, would not fit a phone.
    crowded = large and view.silent and len(view.seats) == MAX_SEATS
    form = "**{}**" if crowded else "## {}" if large and fmt.faces else "### {}"
    between = " " if fmt.faces else " · "

    def line(play: Play) -> str:
        name = _name_with_gestures(fmt, view.seats[play.seat])
        mark = f"\u00a0{WINNER}" if play.seat == winner else ""
        return form.format(fmt.card_in_full(play.card) + between + name + mark)

    return lines(*map(line, plays))


def yet_to_play(fmt: Formatter, view: TableView) -> str:
    """List who plays next. The current player is named only if they are making a gesture."""
    _ = fmt._
    if view.turn is None:
        return ""
    count = len(view.seats)
    now, *later = (view.seats[(view.turn + n) % count] for n in range(count - len(view.plays)))
    current = _name_with_gestures(fmt, now) if now.gestures else ""
    names = ", ".join(_name_with_gestures(fmt, seat) for seat in later)
    parts = current, names and _("Then: {names}", names=names)
    return " · ".join(filter(None, parts))


def pointing_lines(fmt: Formatter, view: TableView, pile: Pile) -> str:
    """Return a line for each player who is pointed at, the most pointed at first.

    A player's gestures are shown beside their own finger, or else on the last line.
    """
    pointed_at = Counter(target for target in pile.fingers if target is not None)

    def named(seats: Iterable[int]) -> str:
        return ", ".join(_name_with_gestures(fmt, view.seats[seat]) for seat in seats)

    def line(target: int) -> str:
        seat = view.seats[target]
        by = [s for s, finger in enumerate(pile.fingers) if finger == target != s]
        takes = pile.fingers[target] == target
        name = f"**{fmt.name(seat.player)}**" + (_gestures(fmt, seat) if takes else "")
        return f"{name} {'☝️' if takes else ''}{'👈' * len(by)} {named(by)}".rstrip()

    # A finger says more than the objection before it.
    others = [seat for seat, finger in enumerate(pile.fingers) if finger is None]
    objectors = named(seat for seat in pile.objectors if seat in others)
    rest = named(s for s in others if view.seats[s].gestures and s not in pile.objectors)
    rows = (line(target) for target, _count in pointed_at.most_common())
    return lines(*rows, objectors and f"✋ {objectors}", rest)


def last_round(fmt: Formatter, view: TableView) -> str:
    """Say who won the last round, and who played what."""
    if (last := view.previous) is None:
        return ""
    # Where the players overruled someone, the one who lost should see by how much.
    split = len(set(last.fingers) - {None}) > 1
    played = [
        f"{fmt.card(play.card)}\u00a0{fmt.name(view.seats[play.seat].player)}"
        + ("👈" * last.fingers.count(play.seat) if split else "")
        + (f"\u00a0{WINNER}" if view.public_rules and play.seat == last.winner else "")
        for play in last.plays
    ]
    # Left to wrap by itself, a line can end between a face and its name.
    pairs = (" · ".join(played[start : start + 2]) for start in range(0, len(played), 2))
    return lines(last_winner(fmt, view), *pairs, last_set(fmt, view))


def last_winner(fmt: Formatter, view: TableView) -> str:
    """A face is left out, as it would stand twice in as many lines."""
    last = view.previous
    return results.round_result(fmt, view, last, with_card=not fmt.faces) if last else ""


def last_set(fmt: Formatter, view: TableView) -> str:
    """Say who won the last set, for as long as its last round is shown."""
    winners = [view.seats[seat].player for seat in view.set_winners]
    if view.public_rules and view.game:
        # A card night plays one set a game.
        return results.game_won(fmt, winners)
    if view.previous is None or (view.rounds and view.stage is not Stage.RESTING):
        return ""
    if view.last_round and view.stage is Stage.RESTING:
        # The set was broken off, and has no result.
        return ""
    return results.set_won(fmt, view.set_number if view.rounds else view.set_number - 1, winners)


def score(fmt: Formatter, view: TableView) -> str:
    """List the rounds won in this set and the sets won in this game, best first."""
    _ = fmt._

    def tally(counts: list[int]) -> str:
        scored = sorted((s for s, count in enumerate(counts) if count), key=lambda s: -counts[s])
        return " · ".join(f"{fmt.name(view.seats[s].player)}\u00a0**×{counts[s]}**" for s in scored)

    rounds = tally([seat.won for seat in view.seats])
    sets = tally([seat.sets for seat in view.seats])
    return lines(
        rounds and _("Rounds: {score}", score=rounds), sets and _("Sets: {score}", score=sets)
    )


def stand_ins_and_waiting(fmt: Formatter, view: TableView) -> str:
    _ = fmt._
    away = fmt.names(seat.player for seat in view.seats if seat.stood_in)
    waiting = short_list([fmt.name(seat.player) for seat in view.waiting], 1)
    return lines(
        away and _("A stand-in plays for {names}.", names=away),
        waiting and _("Joining at the next deal: {names}", names=waiting),
    )
