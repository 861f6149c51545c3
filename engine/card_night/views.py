"""What everyone may know of an open tournament."""

from dataclasses import dataclass

from engine.card_night.entrants import SIGNED_UP
from engine.card_night.games import can_deal
from engine.card_night.scores import Place, standings
from engine.card_night.values import OpenOptions, Winner
from engine.events import Ending
from engine.exercise.state import Phase, Tournament
from engine.players import Player


@dataclass(frozen=True, slots=True)
class OpenView:
    """`scored` counts the games that are finished, and `computers` those that were asked for."""

    options: OpenOptions
    phase: Phase
    game: int
    games: int
    scored: int
    hosts: tuple[str, ...]
    people: tuple[Player, ...]
    computers: int
    places: tuple[Place, ...]
    break_seconds: float
    about_to_deal: bool
    can_deal: bool
    postponed: bool
    ending: Ending | None


def open_view(tournament: Tournament) -> OpenView:
    play = tournament.open
    signed_up = [e.player for e in tournament.entrants if e.presence in SIGNED_UP]
    people = tuple(player for player in signed_up if not player.computer)
    return OpenView(
        options=play.options,
        phase=tournament.phase,
        game=tournament.game,
        games=tournament.options.games,
        scored=len(play.scored),
        hosts=tuple(host.name for host in tournament.trainers),
        people=people,
        computers=len(signed_up) - len(people) - len(play.fillers),
        places=tuple(standings(tournament)),
        break_seconds=play.break_seconds,
        about_to_deal=tournament.warned or not play.break_seconds,
        can_deal=can_deal(tournament),
        postponed=play.postponed,
        ending=play.ending,
    )


def winners_of(tournament: Tournament, game: int) -> list[tuple[Winner, Player]]:
    """Empty for a game that is not finished."""
    players = {player.number: player for player in tournament.players}
    games = tournament.open.scored[game - 1 : game]
    return [(winner, players[winner.player]) for scored in games for winner in scored.winners]
