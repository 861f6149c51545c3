"""The debrief is computed from a finished exercise's log. docs/debrief.md defines every figure."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from engine.exercise.debrief.pseudonyms import pseudonyms
from engine.exercise.debrief.summary import Summary
from engine.exercise.state import Exercise
from engine.players import Player
from engine.ranking import Standing, ranked

__all__ = ["Debrief", "debrief"]


@dataclass(frozen=True)
class Debrief(Summary):
    exercise: Exercise
    pseudonyms: Mapping[int, str]
    standings: tuple[Standing, ...]

    def hides_names(self, *, named: bool) -> bool:
        """A solo player has nobody to hide among, and a rehearsal nobody to hide."""
        return not named and not self.exercise.solo and not self.exercise.rehearsal

    def players(self, *, named: bool) -> dict[int, Player]:
        """Return every player by number, under their own name or with only a pseudonym."""
        players = {player.number: player for player in self.exercise.players}
        if self.hides_names(named=named):
            for number, pseudonym in self.pseudonyms.items():
                players[number] = replace(players[number], user=None, name=pseudonym)
        return players


def debrief(exercise: Exercise, summary: Summary) -> Debrief:
    """Combine the log's summary with the players' current names."""
    names = pseudonyms(exercise)
    standings = _standings(exercise, summary, names)
    return Debrief(**vars(summary), exercise=exercise, pseudonyms=names, standings=standings)


def _standings(
    exercise: Exercise, summary: Summary, names: Mapping[int, str]
) -> tuple[Standing, ...]:
    sets_won, rounds_won = summary.sets_won, summary.rounds_won
    seated = [entrant.player for entrant in exercise.entrants if entrant.path]
    people = [player for player in seated if player.user or exercise.rehearsal]
    # Equal players go by pseudonym, since the order of joining would tell who is who.
    people.sort(key=lambda player: names.get(player.number, ""))
    return tuple(ranked((p, sets_won[p.number], rounds_won[p.number]) for p in people))
