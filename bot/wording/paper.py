"""These are the paper kit's texts. Signs and slips are for players, so they give no hint."""

from bot.wording.language import Language


def labels(_: Language) -> dict[str, str]:
    return {
        "private": _("For the trainer only. Do not hand this page out."),
        "trainer": _("Kwikslag on paper"),
        "about": _(
            "Each table learns from a sheet that looks like all the others, and the sheets differ. "
            "Players then change tables in silence, and meet people who are just as sure of other "
            "rules."
        ),
        "needs": _("Beforehand"),
        "key": _("The key"),
        "key_note": _("A sheet's only mark is the capital letter in its title."),
        "plan": _("A plan for the hour"),
        "minute": _("Minute"),
        "do": _("Do"),
        "speak": _("Say"),
        "credit": _(
            "Kwikslag belongs to the family of Barnga, Sivasailam Thiagarajan's simulation of "
            "culture clash."
        ),
        "discussion": _("Questions to talk about"),
        "no_name": _("Tick one answer to each question, or write on the lines. Give no name."),
        "after": _("After each game"),
        "stay": _("Everyone else stays."),
        "ranking": _(
            "Count sets won, then rounds won. If that is equal too, the name that comes first in "
            "the alphabet ranks higher."
        ),
        "silence": _(
            "Once the games begin: no words, spoken or written, except names on the slip. "
            "Gestures are fine."
        ),
        "name": _("Name"),
        "sets": _("Sets"),
        "rounds": _("Rounds"),
    }


def needs(_: Language, seating: str, players: int, tables: int) -> list[str]:
    return [
        _(
            "Seat {players} players at {seating}, out of earshot of each other. You need {decks} "
            "ordinary decks of cards, as many pens, and a bell.",
            players=players,
            seating=seating,
            decks=tables,
        ),
        _(
            "Print on one side. Each table's pages come together: its sign, a sheet for each "
            "player, and its score slips. Keep them so, and lay the sheets face down."
        ),
        _("Copy the survey and the reflection for every player. Keep the reflection out of sight."),
    ]


def plan(_: Language, games: int) -> list[tuple[int, str, str]]:
    """Return the minute, what to do and what to say, for each step."""
    return [
        (
            0,
            _("Seat everyone."),
            _("We are going to play a short card tournament. Each game has its own score slip."),
        ),
        (
            4,
            _("Let each table read and practise. They may talk, quietly."),
            _("Read your table's rules and practise until you are sure: they will be taken away."),
        ),
        (
            12,
            _("Collect every sheet, and count them. Start game 1."),
            _("From now on no words, written or spoken. Take the pile when you have won it."),
        ),
        (
            17,
            _(
                "Ring the bell and say this {times} times, five minutes apart. Do not referee.",
                times=games - 1,
            ),
            _("Count your marks, and move as your table's sign says."),
        ),
        (
            32,
            _("Ring the last bell. Nobody moves. Hand out the survey, and hold the silence."),
            _("Stay silent a little longer, and answer a few questions."),
        ),
        (36, _("Let everyone talk. Ask; do not explain."), _("How was that? What was going on?")),
        (
            41,
            _("Hand the sheets back, mixed up, or read out the key."),
            _("The tables had different rules. Look at the capital letter in the title."),
        ),
        (44, _("Lead the discussion, from the next page."), _("Let us talk about it.")),
        (57, _("Hand out the reflection."), _("Before you go, answer these three questions.")),
    ]


def advice(_: Language) -> str:
    return _(
        "Never say that everyone has the same rules. To any question about a rule, answer "
        "“Play as you learned.” Afterwards, own the trick: people who were called cheats need "
        "to hear that the game was built to do that."
    )


def moves(_: Language, table: int, tables: int, movers: int) -> list[tuple[str, str]]:
    """Say who goes where: the best up a table and the worst down, in a ring."""
    if movers == 1:
        best, worst = _("The winner goes to"), _("The loser goes to")
    else:
        best, worst = _("The two winners go to"), _("The two losers go to")
    up, down = table % tables + 1, (table - 2) % tables + 1
    return [(best, _("Table {number}", number=up)), (worst, _("Table {number}", number=down))]


def needs_of_any_group(_: Language) -> list[str]:
    """The page numbers are those of `bot.documents.ready_kits`, whose test holds them."""
    return [
        _(
            "Seat your group at two to seven tables of about four, out of earshot of each other. "
            "You need an ordinary deck of cards and a pen for each table, and a bell."
        ),
        _(
            "Print on one side, up to page 10 for two tables, 13 for three, 16 for four, 19 for "
            "five, 22 for six or 25 for seven. With five tables, use page 21 in place of page 18."
        ),
        _(
            "Each table has three pages: its sign, its sheet and its score slips. Copy the sheet "
            "for each of its players, and lay those face down."
        ),
        _("Copy the survey and the reflection for every player. Keep the reflection out of sight."),
    ]


def moves_in_any_ring(_: Language, table: int, most: int) -> list[tuple[str, str]]:
    """The sign does not know how many tables there are."""
    up, down = _("Table {number}", number=table % most + 1), _("Table {number}", number=table - 1)
    best = _("The winner goes to")
    if 1 < table < most:
        best = _("The winner goes to table 1 if this is the last table, and otherwise to")
    return [(best, up), (_("The loser goes to"), down if table > 1 else _("The last table"))]
