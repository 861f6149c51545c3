"""These texts say who won a round, a set or a game."""

from collections.abc import Mapping

from bot.platform.formatter import Formatter
from bot.platform.markup import lines
from cogs.table import par
from engine.cards import Card
from engine.events import Ending, Outcome
from engine.phrases import N_
from engine.players import Player
from engine.table.state import Round
from engine.table.views import PublicSeat, TableView

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
STAND_INS = N_(
    "If you miss one turn, the card that is played for you counts as your own. What a stand-in "
    "wins counts at the table, but in nobody's standings."
)


def round_won(fmt: Formatter, number: int, winner: Player, card: Card) -> str:
    _ = fmt._
    name = f"**{fmt.name(winner)}**"
    return _(
        "{name} wins round {number} with {card}", name=name, number=number, card=fmt.card(card)
    )


def round_result(fmt: Formatter, view: TableView, finished: Round, *, with_card: bool) -> str:
    _ = fmt._
    if finished.winner is None:
        return _("Nobody takes round {number}", number=finished.number)
    winner = view.seats[finished.winner].player
    if with_card and not view.silent:
        return round_won(fmt, finished.number, winner, finished.card_of(finished.winner))
    name = f"**{fmt.name(winner)}**"
    if view.silent:
        return _("{name} takes round {number}", name=name, number=finished.number)
    return _("{name} wins round {number}", name=name, number=finished.number)


def set_won(fmt: Formatter, number: int, winners: list[Player]) -> str:
    _ = fmt._
    if not winners:
        return _("Nobody wins set {number}", number=number)
    names = f"**{fmt.names(winners)}**"
    if len(winners) == 1:
        return "🏆 " + _("{name} wins set {number}", name=names, number=number)
    return "🏆 " + _("{names} share set {number}", names=names, number=number)


def set_lines(
    fmt: Formatter, won: Mapping[Player, int], outcomes: Mapping[int, Outcome], *, with_par: bool
) -> str:
    """Give each player one line, most rounds first. `outcomes` goes by player number."""
    _ = fmt._

    def line(player: Player) -> str:
        outcome, rounds = outcomes[player.number], fmt.rounds(won[player])
        if stood_in := won[player] - outcome.rounds:
            rounds = _("{rounds} ({count} by a stand-in)", rounds=rounds, count=stood_in)
        expected = _("par {par}", par=par.tenths(fmt, outcome.par)) if with_par else ""
        return " · ".join(filter(None, (f"**{fmt.name(player)}**", rounds, expected)))

    return lines(*map(line, sorted(won, key=lambda player: -won[player])))


def with_stand_in_label(fmt: Formatter, shown: PublicSeat, name: str) -> str:
    _ = fmt._
    return _("{name} (stand-in)", name=name) if shown.stood_in else name


def ranked_line(rank: int, name: str, score: str) -> str:
    """Avoid `1.`, which Discord would renumber as a list, hiding ties."""
    return f"**#{rank}** {name} · {score}"


def podium_line(rank: int, name: str, score: str) -> str:
    medal = MEDALS.get(rank)
    return f"{medal} **{name}** · {score}" if medal else ranked_line(rank, name, score)


def place_among(fmt: Formatter, rank: int, players: int) -> str:
    _ = fmt._
    return _("#{rank} of {total}", rank=rank, total=players)


def standing(fmt: Formatter, rank: int, name: str, sets: int, rounds: int) -> str:
    return ranked_line(rank, name, fmt.score(sets, rounds))


def ended_early(fmt: Formatter, view: TableView) -> str:
    """Say why the game ended early, or return nothing if it was played out."""
    _ = fmt._
    match view.ending:
        case Ending.STOPPED | Ending.FAILED:
            return _("The game was stopped. What was played counts.")
        case Ending.NO_CHANNEL:
            return _(
                "The table closed, as its channel was locked or deleted. What was played counts."
            )
        case Ending.ABANDONED:
            return _("The table closed, as nobody was playing. What was played counts.")
        case Ending.INTERRUPTED:
            return _("The table closed, as the bot was away for over an hour. Finished sets count.")
    return ""


def game_won(fmt: Formatter, winners: list[Player]) -> str:
    _ = fmt._
    names = f"**{fmt.names(winners)}**"
    if len(winners) == 1:
        return "🎉 " + _("{name} wins the game", name=names)
    return "🎉 " + _("{names} share the game", names=names) if winners else ""
