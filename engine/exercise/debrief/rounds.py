"""Read from one logged round who was there, who disagreed, and who said so."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.cards import Card
from engine.events import Gesture, GestureMade, Part, RoundEnded, Sign, Signal
from engine.exercise.state import Exercise
from engine.table.state import Referee


def subjects(exercise: Exercise) -> set[int]:
    """Return the numbers of the people in the debrief, or of a rehearsal's computers."""
    rehearsal = exercise.rehearsal
    return {player.number for player in exercise.players if rehearsal or not player.computer}


def counted(rounds: Iterable[RoundEnded], exercise: Exercise) -> Iterator[RoundEnded]:
    """Practice is left out. Computers count as people in a rehearsal, and at a solo player's table.

    Nothing that a solo player did not meet counts at all.
    """
    silent: Iterator[RoundEnded] = (played for played in rounds if played.game)
    if alone := exercise.solo:
        silent = filter(people_in, silent)
    return map(_as_if_people, silent) if alone or exercise.rehearsal else silent


def _as_if_people(played: RoundEnded) -> RoundEnded:
    return replace(
        played,
        parts=tuple(replace(part, by_person=True) for part in played.parts),
        signals=tuple(replace(signal, by_person=True) for signal in played.signals),
        credited=played.winner,
    )


def round_order(played: RoundEnded) -> tuple[int, int, int, int]:
    """Return the key by which rounds are listed, since tables alternate in the log."""
    return played.game, played.table, played.set_number, played.number


def cards_of(played: RoundEnded) -> tuple[Card, ...]:
    return tuple(part.card for part in played.parts)


def people_in(played: RoundEnded) -> list[Part]:
    return [part for part in played.parts if part.by_person]


def disagree(parts: Iterable[Part]) -> bool:
    """Return whether these players' sheets name different winners."""
    return len({part.believes for part in parts}) > 1


def objectors(played: RoundEnded, *, people_only: bool = False) -> set[int]:
    """Return whoever pressed `Object`, or first pointed against the first claim.

    Moving a finger later is a change of mind, not an objection.
    """
    claim = None
    seen: set[int] = set()
    found: set[int] = set()
    for signal in played.signals:
        # Its maker may correct the claim until someone else makes a sign.
        if seen <= {signal.player} and signal.sign is not Sign.OBJECT:
            claim = signal.target
        against = signal.player not in seen and signal.target != claim
        if (against or signal.sign is Sign.OBJECT) and (signal.by_person or not people_only):
            found.add(signal.player)
        seen.add(signal.player)
    return found


def is_clash(played: RoundEnded) -> bool:
    """People's sheets named different winners, and a person objected."""
    return disagree(people_in(played)) and bool(objectors(played, people_only=True))


def decided_by_count(played: RoundEnded, settle: Referee) -> bool:
    """Someone got the pile after a dispute that did not end in agreement."""
    agreed = settle is Referee.AGREE or all(
        part.finger == played.winner for part in people_in(played)
    )
    return played.disputed and played.winner is not None and not agreed


def signals_and_gestures(played: RoundEnded) -> list[Signal | GestureMade]:
    """Return every signal and gesture from the last card to the award, in order."""
    placed: list[tuple[int, Signal | GestureMade]] = [
        (made.after, made) for made in played.gestures if made.after is not None
    ]
    placed += enumerate(played.signals)
    return [made for _, made in sorted(placed, key=lambda pair: pair[0])]


def explainers(played: RoundEnded) -> list[int]:
    """Return whoever drew attention to a card, or signed up or down, while the pile was open."""
    explaining = (
        made.player
        for made in played.gestures
        if made.after is not None
        and (isinstance(made.shown, Card) or made.shown in (Gesture.UP, Gesture.DOWN))
    )
    return list(dict.fromkeys(explaining))
