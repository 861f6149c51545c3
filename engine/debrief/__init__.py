"""What a finished tournament's log says. docs/debrief.md defines every figure."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from engine.debrief.group import GroupFigures, group_figures
from engine.debrief.pseudonyms import pseudonyms
from engine.debrief.replays import Replay, pick_replays
from engine.debrief.stories import Story, tell_stories
from engine.events import RoundEnded, SetEnded
from engine.players import Player
from engine.ranking import Standing, ranked
from engine.tournament.state import Tournament

__all__ = ["Debrief", "debrief"]


@dataclass(frozen=True, slots=True)
class Debrief:
    """The mappings are keyed by player number. `rounds` run by game, table, set and round."""

    tournament: Tournament
    rounds: tuple[RoundEnded, ...]
    homes: Mapping[int, int]
    pseudonyms: Mapping[int, str]
    standings: tuple[Standing, ...]
    group: GroupFigures
    replays: tuple[Replay, ...]
    stories: Mapping[int, Story]

    def players(self, *, named: bool) -> dict[int, Player]:
        """Every player by number: under their own name, or with nothing but a pseudonym."""
        players = {player.number: player for player in self.tournament.players}
        if not named:
            for number, pseudonym in self.pseudonyms.items():
                players[number] = replace(players[number], user=None, name=pseudonym)
        return players


def debrief(
    tournament: Tournament, rounds: Sequence[RoundEnded], sets: Sequence[SetEnded]
) -> Debrief:
    """Work everything out from the log, leaving out practice."""
    if tournament.rehearsal:
        rounds = [_as_if_people(played) for played in rounds]
        sets = [replace(ended, present=ended.winners) for ended in sets]
    played = sorted(
        (r for r in rounds if r.game), key=lambda r: (r.game, r.table, r.set_number, r.number)
    )
    homes = {entrant.player.number: entrant.home for entrant in tournament.entrants}
    names = pseudonyms(tournament)
    return Debrief(
        tournament=tournament,
        rounds=tuple(played),
        homes=homes,
        pseudonyms=names,
        standings=_standings(tournament, played, sets, names),
        group=group_figures(played, homes, tournament.sheets),
        replays=pick_replays(played, homes),
        stories=tell_stories(tournament, played),
    )


def _as_if_people(played: RoundEnded) -> RoundEnded:
    return replace(
        played,
        parts=tuple(replace(part, by_person=True) for part in played.parts),
        signals=tuple(replace(signal, by_person=True) for signal in played.signals),
        credited=played.winner,
    )


def _standings(
    tournament: Tournament,
    rounds: Sequence[RoundEnded],
    sets: Sequence[SetEnded],
    names: Mapping[int, str],
) -> tuple[Standing, ...]:
    rounds_won = Counter(played.credited for played in rounds)
    sets_won = Counter(p for s in sets if s.game for p in s.credited)
    seated = [entrant.player for entrant in tournament.entrants if entrant.path]
    people = [player for player in seated if player.user or tournament.rehearsal]
    # Equal players go by pseudonym, since the order of joining would tell who is who.
    people.sort(key=lambda player: names.get(player.number, ""))
    return tuple(ranked((p, sets_won[p.number], rounds_won[p.number]) for p in people))
