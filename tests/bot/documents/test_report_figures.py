"""Every figure that people see, against values worked out from tests/engine/scripted.py."""

import csv
import re
from dataclasses import replace
from io import BytesIO, StringIO

import pytest
from PIL import Image

from bot.platform.formatter import Formatter
from bot.wording.language import language_for
from cogs.exercise.screens import debrief as screens
from cogs.exercise.screens.debrief import chart_pages, chart_screen
from cogs.exercise.screens.story import story_screen
from engine.differences.ten import TEN
from tests.engine.scripted import (
    ACE,
    HOMES,
    SCRIPT,
    SEATS,
    THUMB,
    TITLES,
    WINS,
    Line,
    play_line,
    play_script,
)
from tests.engine.simulated import Hall
from tests.reports import report_files

PEN = Formatter(language_for("en"))
CHARTS = [
    {"Game 1": (0, 15, 0), "Game 2": (6, 14, 43)},
    {"Game 2": (6, 12, 50)},
    {
        "The locals' winner": (5, 12, 42),
        "A newcomer's winner": (4, 12, 33),
        "Someone else": (1, 12, 8),
        "Nobody": (2, 12, 17),
    },
    {
        "The majority's winner": (6, 12, 50),
        "A minority's winner": (3, 12, 25),
        "Someone else": (1, 12, 8),
        "Nobody": (2, 12, 17),
    },
    {"Game 2": (3, 24, 13)},
]
# Disagreed, won but not given, given but not won, objected, explained, gave way, made no sign.
STORIES = {
    "Ann": [3, 0, 0, 2, 0, 0, 0],
    "Bob": [5, 1, 1, 1, 0, 0, 1],
    "Cas": [4, 0, 0, 0, 0, 0, 0],
    "Dee": [4, 0, 0, 0, 0, 1, 1],
    "Eli": [3, 0, 0, 1, 0, 0, 0],
    "Fay": [5, 0, 1, 2, 0, 0, 2],
    "Gus": [5, 2, 1, 2, 0, 2, 0],
    "Hal": [4, 2, 1, 1, 1, 0, 2],
    "Ivy": [3, 0, 0, 1, 0, 0, 1],
}
GESTURED = {(2, 3, 2, "Hal"): "👀A♣⬇️", (2, 3, 2, "Cas"): "🤔"}


@pytest.fixture(scope="module")
def played():
    hall, users = play_script()
    for place, user in enumerate(list(users.values())[:6]):
        hall.answer(user, ["confused" if place < 4 else "calm", "cheated", "watched"])
    return hall.revealed(named=True), users


@pytest.fixture(scope="module")
def sheets():
    files = report_files(play_script()[0], named=True)
    return [list(csv.reader(StringIO(file.data.decode("utf-8-sig")))) for file in files[1:]]


@pytest.mark.parametrize("number", range(len(CHARTS)))
def test_a_chart_says_and_draws_the_scripts_counts(played, number):
    (picture,) = chart_screen(PEN, played[0], number).uploads
    bars = CHARTS[number]

    assert chart_pages(PEN, played[0]) == len(CHARTS)
    assert picture.alt.partition(" — ")[2].split("; ") == [
        f"{label}: {part} of {whole} ({percent}%)" for label, (part, whole, percent) in bars.items()
    ]
    shares = [part / whole for part, whole, _ in bars.values()]
    assert drawn_shares(picture.data) == pytest.approx(shares, abs=0.01)


def drawn_shares(png):
    """How much of each track is filled, going down the picture."""
    image = Image.open(BytesIO(png)).convert("RGB")
    shares, in_bar = [], False
    for y in range(image.height):
        row = {c: n for n, c in image.crop((0, y, image.width, y + 1)).getcolors(image.width)}
        filled, empty = row.get((0x3B, 0x55, 0xC4), 0), row.get((0xE4, 0xE7, 0xF0), 0)
        on_track = filled + empty > 0.9 * image.width
        if on_track and not in_bar:
            shares.append(filled / (filled + empty))
        in_bar = on_track
    return shares


@pytest.mark.parametrize("number", [2, 3])
def test_a_chart_of_who_won_says_how_often_the_bot_counted_fingers(played, number):
    assert "In 4 of 12 (33%) the table never agreed" in chart_screen(PEN, played[0], number).text


@pytest.mark.parametrize("name", STORIES)
def test_a_story_has_the_players_sheet_path_and_counts(played, name):
    text = story_screen(PEN, played[0], played[1][name]).text
    path = [(g, len(SCRIPT[g, t]), t) for (g, t), names in SEATS.items() if name in names]

    assert f"`{TITLES[HOMES[name]]}` at table {HOMES[name]}" in text
    stops = re.findall(r"Game (\d): (\d) rounds at table (\d)", text)
    assert [tuple(map(int, stop)) for stop in stops] == path
    assert f"In your {sum(rounds for _, rounds, _ in path)} rounds" in text
    assert [int(count) for count in re.findall(r": \*\*(\d+)\*\*", text)] == STORIES[name]


def test_a_story_looks_back_on_a_pile_that_the_player_thought_was_theirs(played):
    text = story_screen(PEN, played[0], played[1]["Gus"]).text
    mine, theirs = re.findall(r"^> (\S+) wins", text, re.MULTILINE)

    assert "Game 2, table 1, set 1, round 4" in text
    assert (mine, theirs) == ("K♦", "8♥") and "Someone else got the pile" in text


def test_a_clash_shows_cards_fingers_reasons_and_the_outcome(played):
    pages = [screens.clash_screen(PEN, played[0], page) for page in range(6)]
    (shown,) = (page for page in pages if "table 3, set 1, round 2" in page.text)

    assert shown.title.startswith("A clash over the Ace (")
    assert [line for line in shown.text.splitlines()[1:] if line] == [
        "**A♣** Cas (from table 1)",
        "**8♣** Hal",
        "**K♦** Dee (from table 2)",
        "- Cas claimed the pile",
        "- Hal claimed the pile",
        "- Hal gestured 👀A♣⬇️",
        "- Cas gestured 🤔",
        "- Dee pointed at Cas",
        "By the rules of Cas (Ace highest):",
        "> A♣ wins: it is the highest card of the opening suit, clubs.",
        "By the rules of Hal, Dee (Ace lowest):",
        "> 8♣ wins: it is the highest card of the opening suit, clubs.",
        "**Cas got the pile, by rules that were taught at another table.**",
        "The table never agreed, so the bot gave it to whoever most pointed at.",
        "Tried to explain: Hal.",
    ]


def second_game_with(signs, names=("Ann", "Bob", "Cas")):
    hall = Hall(names * 2, games=2, table_size=3)
    hall.move_on()
    hall.move_on()
    players = hall.state.table(1).players
    play_line(
        hall, 1, Line(ACE, signs, ""), dict(zip("abc", (p.user for p in players), strict=True))
    )
    hall.move_on()
    return hall, [player.name for player in players]


def test_someone_who_objects_backs_another_and_gives_way_is_told_step_by_step():
    hall, (a, b, c) = second_game_with("a>a b! b>c b>a c>a")
    text = screens.clash_screen(PEN, hall.revealed(named=True), 0).text

    assert re.findall("^- (.*)", text, re.MULTILINE) == [
        f"{a} claimed the pile",
        f"{b} objected",
        f"{b} pointed at {c}",
        f"{b} pointed at {a}",
        f"{c} pointed at {a}",
    ]
    assert "never agreed" not in text


def test_a_replay_gives_every_side_the_rule_that_it_was_about_and_no_other():
    hall = Hall([f"P{n}" for n in range(16)], games=4, pack="veterans")
    debrief = hall.play_out(4).revealed(named=True)
    over_the_ten = 0
    for page, replay in enumerate(debrief.replays):
        text = screens.clash_screen(PEN, debrief, page).text
        sides = re.findall(r"^By the rules of .*\((.*)\):$", text, re.MULTILINE)
        over_the_ten += TEN in replay.cause
        assert len(sides) > 1 and "Ace" not in text
        assert all(("10" in side) == (TEN in replay.cause) for side in sides)
    assert 0 < over_the_ten < len(debrief.replays)


def test_the_longest_dispute_fits_a_message_and_is_whole_in_the_report():
    hall, _ = second_game_with("a>a " + "b>b b>c c>c c>b " * 15, ("*" * 32,) * 3)
    text = screens.clash_screen(PEN, hall.revealed(named=True), 0).text

    shown, left_out = text.count("\n- ") - 1, int(re.search(r"… (\d+) more", text)[1])
    assert len(text) < 3300 and shown + left_out == 61
    page = report_files(hall)[0].data.decode()
    assert page.partition("<article")[2].partition("</article>")[0].count("<li>") == 61


def test_the_reveal_lists_only_what_differs(played):
    tournament = played[0].exercise
    two_tables = replace(tournament, tables=tournament.tables[:2])

    assert "`kwIkslag` (letter 3) · Table 3\nAce lowest, no suit beats the others\n" in (
        screens.sheets_screen(PEN, tournament).text
    )
    assert "`kWikslag` (letter 2) · Table 2\nAce lowest\n" in (
        screens.sheets_screen(PEN, two_tables).text
    )


def test_no_two_sheets_have_one_mark_and_the_odd_word_is_explained():
    text = screens.sheets_screen(PEN, Hall(["Ann"] * 28).state).text
    marks = re.findall(r"` \((.+?)\)", text)

    assert len(set(marks)) == len(marks) == 7 and "**" not in text
    assert text.count("thumbs") == 1 and "calls its cards “thumbs”" in text


@pytest.mark.parametrize(
    ("stage", "expected"),
    list(
        enumerate(
            [
                ["6 of 29 (21%)", "Confused: 4 of 6 (67%)", "Calm: 2 of 6 (33%)"],
                ["12 of 29 (41%)", "Others cheated: 6 of 6 (100%)"],
                ["6 of 12 (50%)", "I watched the others: 6 of 6 (100%)"],
                ["4 of 12 (33%)"],
                ["6 of 12 (50%)", "the bot's rule"],
                ["3 of 24 (13%)"],
            ]
        )
    ),
)
def test_the_discussion_is_filled_in_with_the_rooms_figures(played, stage, expected):
    text = screens.discussion_screen(PEN, played[0], stage).text

    assert [figure for figure in expected if figure not in text] == []


def test_the_rounds_file_lists_the_scripted_rounds(sheets):
    expected = []
    for (game, table), script in SCRIPT.items():
        names = SEATS[game, table]
        for number, line in enumerate(script, 1):
            cards = line.cards.split()
            fingers = dict(sign.split(">") for sign in line.signs.split() if ">" in sign)
            split = line.cards in (ACE, THUMB)
            row = [game, table, 1, number, 3, int(split), int(split and bool(line.objectors))]
            row.append(line.pile)
            for name, card in zip(names, cards, strict=True):
                winner = names[cards.index(WINS[line.cards].split()[HOMES[name] - 1])]
                row += [name, 1, TITLES[HOMES[name]], card, winner, fingers.get(name, "")]
                row.append(int(name in line.objectors))
            row += [GESTURED.get((game, table, number, name), "") for name in names]
            expected.append([str(cell) for cell in row])

    heading, *rows = sheets[0]
    assert rows == expected
    assert len(set(heading)) == len(rows[0])


def test_the_standings_file_has_the_scripted_scores(sheets):
    assert sheets[1][0] == ["Rank", "Player", "Sets", "Rounds", "Sheet", "Tables played at"]
    assert sorted(sheets[1][1:]) == [
        ["1", "Bob", "1", "4", "Kwikslag", "1→1"],
        ["1", "Gus", "1", "4", "kwIkslag", "3→1"],
        ["3", "Ann", "1", "3", "Kwikslag", "1→2"],
        ["3", "Cas", "1", "3", "Kwikslag", "1→3"],
        ["3", "Dee", "1", "3", "kWikslag", "2→3"],
        ["6", "Eli", "0", "6", "kWikslag", "2→2"],
        ["7", "Hal", "0", "3", "kwIkslag", "3→3"],
        ["8", "Fay", "0", "1", "kWikslag", "2→1"],
        ["9", "Ivy", "0", "0", "kwIkslag", "3→2"],
    ]
