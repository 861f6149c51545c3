"""What everyone may know of an open tournament."""

from dataclasses import dataclass

from engine.card_night.games import can_deal
from engine.card_night.scores import Place, standings
from engine.card_night.state import SIGNED_UP, CardNight, NightOptions, Phase
from engine.card_night.values import Winner
from engine.events import Ending
from engine.players import Player


@dataclass(frozen=True, slots=True)
class NightView:
    """`scored` counts the games that are finished, and `computers` those that were asked for."""

    name: str
    options: NightOptions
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


def night_view(tournament: CardNight) -> NightView:
    signed_up = [e.player for e in tournament.entrants if e.presence in SIGNED_UP]
    people = tuple(player for player in signed_up if not player.computer)
    return NightView(
        name=tournament.name,
        options=tournament.options,
        phase=tournament.phase,
        game=tournament.game,
        games=tournament.options.games,
        scored=len(tournament.scored),
        hosts=tuple(host.name for host in tournament.hosts),
        people=people,
        computers=len(signed_up) - len(people) - len(tournament.fillers),
        places=tuple(standings(tournament)),
        break_seconds=tournament.break_seconds,
        about_to_deal=tournament.warned or not tournament.break_seconds,
        can_deal=can_deal(tournament),
        postponed=tournament.postponed,
        ending=tournament.ending,
    )


def winners_of(tournament: CardNight, game: int) -> list[tuple[Winner, Player]]:
    """Empty for a game that is not finished."""
    players = {player.number: player for player in tournament.players}
    games = tournament.scored[game - 1 : game]
    return [(winner, players[winner.player]) for scored in games for winner in scored.winners]
