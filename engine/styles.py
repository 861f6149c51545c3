"""The kinds of match, each as its answers to what the rest of the code asks of one."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Style:
    """`name` is stored. Every answer is no unless a style says otherwise."""

    name: str
    # It has a board and results that anyone can read. If not, all of it is in one panel.
    public: bool = False
    posts_sets: bool = False
    # It gets a channel and threads of its own.
    has_hall: bool = False
    # Someone who does not play runs it, from a panel.
    has_trainer: bool = False
    # Its one player runs it, and their panel says what a trainer would.
    self_guided: bool = False
    # All are seated afresh for each game of one set, and come and go as they like.
    runs_itself: bool = False
    # In a game, those who are slow or out of reach are mentioned together, in one message.
    summons: bool = False
    # Its sheets differ, so its players must not meet any other.
    secret: bool = False
    timed_turns: bool = False
    # Otherwise its one player goes up a table after every game.
    moves_by_score: bool = False
    sets_a_game: int | None = None
    counts_in_season: bool = False
    own_totals: bool = False
    one_a_channel: bool = False
    one_a_server: bool = False


CASUAL = Style(
    "casual",
    public=True,
    posts_sets=True,
    timed_turns=True,
    counts_in_season=True,
    one_a_channel=True,
)
EXERCISE = Style(
    "tournament",
    public=True,
    has_hall=True,
    has_trainer=True,
    summons=True,
    secret=True,
    timed_turns=True,
    moves_by_score=True,
    own_totals=True,
    one_a_server=True,
)
OPEN = Style(
    "open",
    public=True,
    runs_itself=True,
    summons=True,
    timed_turns=True,
    sets_a_game=1,
    counts_in_season=True,
)
SOLO = Style("solo", self_guided=True, secret=True, sets_a_game=1, own_totals=True)
