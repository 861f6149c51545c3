from collections.abc import Container
from dataclasses import dataclass, replace

from engine.card_night.state import CardNight, Entrant
from engine.card_night.values import OwnGame, Score, ScoredGame, Scoring, Winner
from engine.events import Ending
from engine.league import NIGHT_WORTH, Award, Prize
from engine.players import Player
from engine.table.state import Presence, Seat


@dataclass(frozen=True, slots=True)
class Place:
    rank: int
    player: Player
    score: Score
    last_rank: int | None


def score_game(night: CardNight) -> CardNight:
    """Score a finished game. Whoever ended it with a stand-in sits out until they come back."""
    seats = {seat.player.number: seat for table in night.tables for seat in table.seats}
    scores = {player: _score(seat) for player, seat in seats.items()}
    lowest = min(scores.values(), key=lambda score: score.key(night.options.scoring))
    missed = missed_games(night)
    ranks = {place.player.number: place.rank for place in standings(night)}

    def scored(entrant: Entrant) -> Entrant:
        entrant = replace(entrant, last_rank=ranks.get(entrant.player.number))
        if (seat := seats.get(entrant.player.number)) is None:
            return replace(entrant, score=entrant.score and entrant.score + lowest)
        presence = Presence.IDLE if seat.presence is Presence.IDLE else entrant.presence
        score = (entrant.score or missed) + scores[entrant.player.number]
        games = (*entrant.games, *_own_game(night.game, seat))
        return replace(entrant, score=score, presence=presence, games=games)

    winners = tuple(
        Winner(table.number, seat.player.number, stood_in=bool(seat.sets_stood_in))
        for table in night.tables
        for seat in table.seats
        if seat.sets
    )
    new = (entrant.player.number for entrant in night.entrants if entrant.score is None)
    not_yet_played = {*night.never_played, *(number for number in new if number in seats)}
    played = {number for number, seat in seats.items() if seat.outcome and seat.outcome.own_cards}
    night = replace(
        night,
        scored=(*night.scored, ScoredGame(winners, lowest)),
        never_played=tuple(sorted(not_yet_played - played)),
    )
    return replace(night, entrants=tuple(map(scored, night.entrants)))


def _score(seat: Seat) -> Score:
    return Score(round(10 * seat.outcome.above_par) if seat.outcome else 0, *seat.earned)


def _own_game(game: int, seat: Seat) -> tuple[OwnGame, ...]:
    if seat.outcome is None or seat.player.computer:
        return ()
    return (OwnGame(game, seat.outcome.rounds, seat.outcome.par, bool(seat.earned[0])),)


def missed_games(night: CardNight) -> Score:
    """Return the score that a newcomer starts with."""
    return sum((game.lowest for game in night.scored), Score())


def standings(night: CardNight, without: Container[int] = ()) -> list[Place]:
    """Rank the people who have played a card themselves. Equal players share a rank.

    `without` holds users to leave out.
    """
    scoring = night.options.scoring
    unranked = {*night.never_played, *night.banned}
    played = (e for e in night.entrants if e.player.number not in unranked)
    scores = [
        (e, e.score) for e in played if e.score and e.player.user and e.player.user not in without
    ]
    scores.sort(key=lambda each: each[1].key(scoring), reverse=True)
    ranks: dict[tuple[int, ...], int] = {}
    return [
        Place(ranks.setdefault(score.key(scoring), place), entrant.player, score, entrant.last_rank)
        for place, (entrant, score) in enumerate(scores, 1)
    ]


def prize(night: CardNight) -> Prize | None:
    """Return None until the night has ended, and if a long break ended it."""
    if night.ending in (None, Ending.INTERRUPTED, Ending.NOT_RECORDED):
        return None
    return Prize(NIGHT_WORTH, has_title=night.ending is Ending.PLAYED_OUT)


def awards(night: CardNight) -> dict[int, Award]:
    """Return what the night gives, by user."""
    given = prize(night)
    return given.awards({p.player.user or 0: -p.rank for p in standings(night)}) if given else {}


def as_number(score: Score, scoring: Scoring) -> float:
    """Return the rounds above par, or the sets."""
    return score.tenths / 10 if scoring is Scoring.PAR else score.sets
