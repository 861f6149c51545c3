"""In this exercise of nine people, every card and every sign is written down.

Table 1 learns Ace highest with hearts, table 2 Ace lowest with hearts, table 3 Ace lowest and no
thumbs. In game 1 each first seat does best and each last seat worst, which gives game 2's seating.
"""

from dataclasses import replace
from typing import NamedTuple

from engine.cards import DECK, Card, cards
from engine.events import Gesture
from engine.table import moves
from tests.engine.simulated import FIRST_USER, Hall, guests

SEATS = {
    (1, 1): ("Ann", "Bob", "Cas"),
    (1, 2): ("Dee", "Eli", "Fay"),
    (1, 3): ("Gus", "Hal", "Ivy"),
    (2, 1): ("Fay", "Bob", "Gus"),
    (2, 2): ("Ivy", "Eli", "Ann"),
    (2, 3): ("Cas", "Hal", "Dee"),
}
HOMES = {name: table for (game, table), names in SEATS.items() if game == 1 for name in names}
TITLES = {1: "Kwikslag", 2: "kWikslag", 3: "kwIkslag"}

FIRST, SECOND, ACE, THUMB = "K♠ 9♠ 10♠", "9♠ K♠ 10♠", "A♣ 8♣ K♦", "Q♦ 8♥ K♦"
# The winning card for someone from table 1, 2 and 3.
WINS = {FIRST: "K♠ K♠ K♠", SECOND: "K♠ K♠ K♠", ACE: "A♣ 8♣ 8♣", THUMB: "8♥ 8♥ K♦"}


class Line(NamedTuple):
    """In `signs`, `Bob>Fay` is Bob pointing at Fay, and `Gus!` is Gus pressing `Object`.

    `Hal:down` is a gesture.
    """

    cards: str
    signs: str
    pile: str
    objectors: str = ""


def _at_home(first, second, _third):
    return [Line(FIRST, f"{first}>{first}", first)] * 3 + [
        Line(SECOND, f"{second}>{second}", second)
    ] * 2


SCRIPT = {
    **{(1, table): _at_home(*SEATS[1, table]) for table in TITLES},
    (2, 1): [
        Line(ACE, "Bob>Fay Fay>Bob Gus>Bob", "Bob", "Fay Gus"),  # newcomers, majority
        Line(ACE, "Bob>Fay Gus>Fay", "Fay"),  # local, minority
        Line(THUMB, "Bob>Bob Gus! Gus>Gus", "", "Gus"),
        Line(THUMB, "Gus>Gus Bob>Bob Fay>Bob Gus>Bob", "Bob", "Bob Fay"),  # local, majority
        Line(ACE, "Gus>Gus", "Gus"),  # nobody's sheet
    ],
    (2, 2): [
        Line(ACE, "Eli>Eli Ann>Ivy Ivy>Eli", "Eli", "Ann"),  # local, majority
        Line(THUMB, "Eli>Eli", "Eli"),  # local, majority
        Line(THUMB, "Ivy>Ann Eli>Eli Ann>Eli", "Eli", "Eli Ann"),  # local, majority
        Line(SECOND, "Eli>Eli Ivy! Ann>Eli", "Eli", "Ivy"),  # a dispute, but the sheets agree
    ],
    (2, 3): [
        Line(ACE, "Cas>Cas", "Cas"),  # newcomer, minority
        Line(
            ACE, "Cas>Cas Hal>Hal Hal:A♣ Hal:down Cas:puzzled Dee>Cas", "Cas", "Hal"
        ),  # newcomer, minority
        Line(THUMB, "Cas>Hal Dee>Hal", "Hal"),  # newcomers, majority
        Line(THUMB, "", ""),
        Line(FIRST, "Cas>Cas", "Cas"),
    ],
}


def play_script(rename=None):
    """Return the hall after the last game, and each character's user ID. `rename` changes names."""
    # The same seed seats the same entrants alike, so a trial run says who must be called what.
    trial = Hall(guests(9), games=2, table_size=3)
    users = {
        name: player.user
        for table in trial.state.tables
        for name, player in zip(SEATS[1, table.number], table.players, strict=True)
    }
    in_order = sorted(users, key=users.get)
    assert users[in_order[0]] == FIRST_USER
    hall = Hall([(rename or {}).get(name, name) for name in in_order], games=2, table_size=3)
    hall.play(2)  # Practice, which must count for nothing.
    for game in (1, 2):
        hall.move_on()
        for table in TITLES:
            for line in SCRIPT[game, table]:
                play_line(hall, table, line, {name: users[name] for name in SEATS[game, table]})
    hall.move_on()
    return hall, users


def play_line(hall, number, line, users):
    """Put the line's cards in the hands of `users`, who are in seat order, and act it out."""
    table = replace(hall.state.table(number), opener=0)
    for seat, card in enumerate(cards(line.cards)):
        spare = next(other for other in DECK if other.suit is card.suit and other != card)
        table = table.with_seat(seat, hand=(card, spare))
    hall.state = hall.state.with_table(table)

    def act(action, **arguments):
        hall.at(number, action, version=hall.state.table(number).version, **arguments)

    for user, card in zip(users.values(), cards(line.cards), strict=True):
        act(moves.play_card, user=user, card=card)
    for sign in line.signs.split():
        if sign.endswith("!"):
            act(moves.object_to, user=users[sign[:-1]])
        elif ":" in sign:
            who, shown = sign.split(":")
            shown = Gesture(shown) if shown.isalpha() else Card.parse(shown)
            hall.at(number, moves.gesture, user=users[who], shown=shown)
        else:
            who, target = sign.split(">")
            act(moves.point, user=users[who], target=list(users).index(target))
    hall.settle(number)
