"""These views hold what everyone may know of a card night."""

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
    moved: bool
    removed: int
    series_goes_on: bool
    ending: Ending | None


def night_view(night: CardNight) -> NightView:
    signed_up = [e.player for e in night.entrants if e.presence in SIGNED_UP]
    people = tuple(player for player in signed_up if not player.computer)
    return NightView(
        name=night.name,
        options=night.options,
        phase=night.phase,
        game=night.game,
        games=night.options.games,
        scored=len(night.scored),
        hosts=tuple(host.name for host in night.hosts),
        people=people,
        computers=len(signed_up) - len(people) - len(night.fillers),
        places=tuple(standings(night)),
        break_seconds=night.break_seconds,
        about_to_deal=night.warned or not night.break_seconds,
        can_deal=can_deal(night),
        postponed=night.postponed,
        moved=(night.usual or night.plan).starts != night.options.starts,
        removed=len(night.barred),
        series_goes_on=night.series_goes_on,
        ending=night.ending,
    )


def winners_of(night: CardNight, game: int) -> list[tuple[Winner, Player]]:
    """Return nothing for a game that is not finished."""
    players = {player.number: player for player in night.players}
    games = night.scored[game - 1 : game]
    return [(winner, players[winner.player]) for scored in games for winner in scored.winners]
