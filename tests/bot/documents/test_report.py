"""The debrief for odd tournaments and odd names, and the report in a browser."""

import csv
import re
from gettext import NullTranslations
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest

from bot.documents import csv_files
from bot.documents.csv_files import escape_cell
from bot.platform.formatter import Formatter
from bot.wording.language import Language, language_for
from bot.wording.survey import ANSWER_TEXT, QUESTION_TEXT
from cogs.exercise.screens import debrief as screens
from cogs.exercise.screens.answers import answers_screen
from cogs.exercise.screens.debrief import chart_pages, chart_screen
from cogs.exercise.screens.story import story_screen
from engine import actions
from engine.cards import DECK
from engine.events import RoundEnded
from engine.exercise import entrants, phases, setup
from engine.exercise.questions import SURVEY
from engine.players import Person
from engine.table.state import Referee
from tests.engine.scripted import HOMES, play_script
from tests.engine.simulated import FIRST_USER, TRAINER, Hall, guests
from tests.reports import report_files as files

PEN = Formatter(
    language_for("en"), faces=dict.fromkeys(DECK, "<:ten_of_diamonds:1234567890123456789>")
)
HOSTILE = {
    "Ann": "<script>window.hit=1</script>",
    "Bob": "=1+1",
    "Cas": "שלום עולם",
    "Dee": "🎉 Zoë",
    "Eli": "@everyone **x** <@1>",
    "Fay": '"><img src=x onerror=hit=1>',
    "Gus": "{name} {{ 7*7 }}",
    "Hal": "W" * 32,
}


def cells(upload, delimiter=","):
    rows = csv.reader(StringIO(upload.data.decode("utf-8-sig")), delimiter=delimiter)
    return {cell for row in rows for cell in row}


def clashes(debrief):
    return [screens.clash_screen(PEN, debrief, n) for n in range(screens.clash_pages(debrief))]


def charts(debrief):
    return [chart_screen(PEN, debrief, number) for number in range(chart_pages(PEN, debrief))]


def every_screen(debrief):
    tournament = debrief.exercise
    users = [TRAINER.user, *(player.user for player in tournament.players if player.user)]
    return [
        screens.sheets_screen(PEN, tournament),
        *([answers_screen(PEN, tournament)] if not tournament.solo else ()),
        *clashes(debrief),
        *charts(debrief),
        *(story_screen(PEN, debrief, user) for user in users),
        *(screens.discussion_screen(PEN, debrief, n) for n in range(len(tournament.topics))),
    ]


def stopped_while_learning():
    hall = Hall(guests(6))
    hall.play(2)
    hall.do(phases.close)
    return hall


def comings_and_goings():
    hall = Hall(guests(9), computers=3, games=3, pack="wide")
    hall.move_on()
    hall.play(3)
    hall.do(entrants.withdraw, user=FIRST_USER)
    hall.do(actions.forget, user=FIRST_USER + 1)
    hall.do(entrants.enter, person=Person(77, "Late"))
    elsewhere = hall.state.table_of(FIRST_USER + 2).number % 3 + 1
    hall.do(entrants.transfer, user=FIRST_USER + 2, number=elsewhere)
    return hall.play_out(8)


def crowd(table_size):
    names = [f"{'*_' * 14}{number:04}" for number in range(250)]
    hall = Hall(names, games=2, table_size=table_size, pack="wide").play_out(1)
    return hall.answer_at_random(["🎉*" * 100] * 250)


ODD = {
    "solo": lambda: Hall(["Sam"], solo=True).play_out(7),
    "alone among computers": lambda: Hall(["Sam"], computers=11).play_out(7),
    "stopped while learning": stopped_while_learning,
    "one game": lambda: Hall(guests(8), games=1).play_out(7),
    "rehearsal": lambda: Hall(computers=8).play_out(0),
    "comings and goings": comings_and_goings,
    "votes": lambda: Hall(guests(8), settle=Referee.VOTE).play_out(7),
    "most tables": lambda: crowd(3),
    "fullest tables": lambda: crowd(6),
}


@pytest.mark.parametrize("kind", ODD)
def test_every_screen_fits_discord_and_every_file_is_made(kind):
    hall = ODD[kind]()
    debrief = hall.revealed(named=True)

    for screen in every_screen(debrief):
        assert 0 < len(screen.title) <= 256
        assert 0 < len(screen.text.encode("utf-16-le")) // 2 <= 4096
        assert "None" not in screen.text
        assert all(0 < len(upload.alt) <= 1024 for upload in screen.uploads)
    made = files(hall, named=True)
    assert [file.filename.rpartition("-")[2] for file in made] == [
        "report.html",
        "rounds.csv",
        "standings.csv",
    ]
    assert made[1].data.count(b"\r\n") == debrief.rounds + 1


@pytest.mark.parametrize(
    ("kind", "reason"),
    [
        ("alone among computers", "no round had two people"),
        ("stopped while learning", "No round was finished"),
        ("one game", "never named different winners"),
    ],
)
def test_with_nothing_to_chart_words_say_why(kind, reason):
    hall = ODD[kind]()
    (screen,) = charts(hall.revealed())

    assert reason in screen.text
    assert not screen.uploads
    assert b"<img" not in files(hall)[0].data


def test_a_few_disagreements_are_counted_but_not_drawn():
    debrief = Hall(guests(8), games=2).play_out(3).revealed()

    assert 0 < debrief.group.total.disagreements < 5
    for screen in charts(debrief):
        assert "too little" in screen.text
        assert not screen.uploads


def test_without_a_clash_or_an_answer_the_pages_say_so():
    debrief = ODD["one game"]().revealed()
    (screen,) = clashes(debrief)

    assert "There was no clash" in screen.text
    assert "at least 5 answers" in answers_screen(PEN, debrief.exercise).text
    assert "%" not in screens.discussion_screen(PEN, debrief, 0).text


def test_a_solo_player_sees_their_own_name_in_the_clashes():
    assert all("Sam" in screen.text for screen in clashes(ODD["solo"]().revealed()))


@pytest.mark.parametrize("seed", range(1, 6))
def test_a_solo_report_has_one_count_everywhere_under_the_players_own_name(seed):
    hall = Hall(["Sam"], solo=True, seed=seed).play_out(7)
    debrief = hall.revealed()
    page, rounds, standings = (file.data.decode("utf-8-sig") for file in files(hall))
    rows = list(csv.DictReader(StringIO(rounds)))
    split, clashed = (sum(int(row[c]) for row in rows) for c in ("Sheets disagreed", "Clash"))
    (story,) = debrief.stories.values()

    assert re.findall(r"<dd>(\d+)", page) == ["3", "3", "21", str(clashed)] and len(rows) == 21
    assert page.count("A clash over") == min(clashed, 6) and story.disagreements == split
    for screen, count in zip(charts(debrief), (split, clashed), strict=False):
        assert sum(map(int, re.findall(r"(\d+) of 7", screen.uploads[0].alt))) == count
    assert page.count("<img") >= 2 and "seudonym" not in page and ",Sam," in standings
    assert all("Sam" in row.values() and row["People"] == "1" for row in rows)
    assert 'id="survey"' not in page


def test_a_dispute_with_a_computer_is_replayed_but_not_called_a_clash():
    shown = clashes(ODD["alone among computers"]().revealed())

    assert any("not counted as a clash" in screen.text for screen in shown)
    assert not any("clash" in screen.title for screen in shown)


def test_the_surveys_wording_is_complete_short_and_keeps_the_secret():
    labels = [ANSWER_TEXT[choice] for question in SURVEY for choice in question.choices]
    assert max(map(len, labels)) <= 34
    wording = " ".join([*(QUESTION_TEXT[question.key] for question in SURVEY), *labels])
    assert not re.search(r"\b(rule|sheet|thumb|ace|table)", wording, re.IGNORECASE)


def test_own_words_that_do_not_fit_one_page_go_on_to_the_next():
    lines = [f"{number:02} {'word ' * 38}end" for number in range(30)]
    hall = Hall(guests(30), games=1).play_out(1).answer_at_random(lines)
    tournament = hall.revealed().exercise
    texts = [answers_screen(PEN, tournament, page).text for page in range(2)]
    page = files(hall)[0].data.decode()

    assert [line[2:] for text in texts for line in text.splitlines() if "word end" in line] == lines
    assert all(line in page for line in lines)


def test_the_report_is_the_same_whoever_gave_which_answer():
    answers = [(["calm", "cheated", "watched"], "Fine"), (["amused", "bot_broken", "insisted"], "")]
    answers += [(["curious", "cheated", "gave_way"], f"Line {number}") for number in range(4)]

    def answered_by(people):
        hall, users = play_script()
        for name, (choices, words) in zip(people, answers, strict=False):
            hall.answer(users[name], choices, words)
        hall.revealed()
        return files(hall, named=True)

    one_way = answered_by(HOMES)
    assert b"Line 3" in one_way[0].data
    assert one_way == answered_by(reversed(HOMES))


def test_names_appear_only_when_asked_for():
    hall, users = play_script({name: f"Real {name}" for name in HOMES})
    hidden, shown = hall.revealed(), hall.debrief(named=True)
    alias = hidden.pseudonyms[hidden.exercise.entrant(users["Bob"]).player.number]

    assert not any("Real" in screen.text for screen in every_screen(hidden))
    assert all("Real" in screen.text for screen in clashes(shown))
    assert f"you are {alias}" in story_screen(PEN, hidden, users["Bob"]).text
    for file in files(hall, named=False):
        text = re.sub(r"base64,[^\"]*", "", file.data.decode())
        assert alias in text
        assert "Real" not in text
    assert all(b"Real Bob" in file.data for file in files(hall, named=True))


@pytest.fixture(scope="module")
def hostile():
    hall, _ = play_script(HOSTILE)
    hall.answer_at_random(list(HOSTILE.values())).revealed()
    return hall


def test_names_and_answers_stay_text_in_messages(hostile):
    in_clashes = "\n".join(screen.text for screen in clashes(hostile.debrief(named=True)))

    for text in (in_clashes, answers_screen(PEN, hostile.state).text):
        assert r"\<script\>" in text
        assert "@\u200beveryone \\*\\*x\\*\\* \\<@\u200b1\\>" in text
        assert "\u2068שלום עולם\u2069" in text
        assert all(HOSTILE[name] in text for name in ("Bob", "Dee"))
        assert r"{name} {{ 7\*7 }}" in text


def test_names_stay_text_in_spreadsheets(hostile):
    for file in files(hostile, named=True)[1:]:
        assert file.data.startswith(b"\xef\xbb\xbf")
        assert {"'=1+1", "'@everyone **x** <@1>", "שלום עולם", "🎉 Zoë"} <= cells(file)
        assert HOSTILE["Fay"] in cells(file)
        assert not [cell for cell in cells(file) if cell.startswith(tuple("=+-@"))]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("-2+3", "'-2+3"),
        (" +1", "' +1"),
        ("＝1", "'＝1"),
        ("1/2", "'1/2"),
        ("a;=1+1", "a;'=1+1"),
        ("Anne-Marie 2", "Anne-Marie 2"),
    ],
)
def test_only_what_excel_would_evaluate_gets_an_apostrophe(name, cell):
    assert escape_cell(name) == cell


def test_a_language_with_decimal_commas_gets_semicolons(hostile):
    rounds = files(hostile, _=Language("de", NullTranslations()))[1]

    assert {"Game", "10♠"} <= cells(rounds, ";")


def test_a_file_too_large_to_upload_is_zipped(monkeypatch):
    hall, _ = play_script()
    hall.log *= 200
    whole = files(hall)[1]
    monkeypatch.setattr(csv_files, "MAX_UPLOAD_BYTES", len(whole.data) - 1)
    packed = files(hall)[1]

    assert packed.filename == f"{whole.filename}.zip"
    assert ZipFile(BytesIO(packed.data)).read(whole.filename) == whole.data


def test_rounds_are_grouped_by_table_though_tables_alternate_in_the_log():
    hall = Hall(guests(12), games=2).play_out(9)
    by_table = files(hall)[1]
    hall.log = sorted(hall.of(RoundEnded), key=lambda r: (r.game, r.set_number, r.number, -r.table))

    assert files(hall)[1] == by_table


async def test_the_report_loads_in_a_browser_without_requests_or_scripts(hostile, page, tmp_path):
    saved = tmp_path / "report.html"
    saved.write_bytes(files(hostile, named=True)[0].data)
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    await page.goto(saved.as_uri())

    assert (requests, complaints) == ([saved.as_uri()], [])
    assert await page.locator("script, [onerror]").count() == 0
    for place in ("#standings", "#survey"):
        shown = await page.locator(f"{place} bdi").all_inner_texts()
        assert set(HOSTILE.values()) <= set(shown)
    assert await page.locator("mark").all_inner_texts() == ["K", "W", "I"]
    assert await page.locator(".headline dd").all_inner_texts() == ["9", "3", "2", "29", "6"]
    pictures = await page.evaluate("[...document.images].map(i => [i.naturalWidth, i.alt])")
    assert len(pictures) == 5
    assert all(width and " of " in alt for width, alt in pictures)

    overflowing = """[...document.querySelectorAll('html, section, .box')]
        .filter(e => e.scrollWidth > e.clientWidth).map(e => e.id || e.tagName)"""
    for width in (1280, 360):
        await page.set_viewport_size({"width": width, "height": 800})
        assert await page.evaluate(overflowing) == []
    printed = await page.pdf(format="A4")
    assert 3 <= len(re.findall(rb"/Type /Page\b", printed)) <= 8


@pytest.mark.parametrize("language", ["en", "de"])
async def test_a_report_for_200_starts_with_its_first_page_and_nothing_is_cut_off_on_a_phone(
    page, language
):
    names = [f"{'W' * 29}{number:03}" for number in range(200)]
    hall = Hall(names, games=12, pack="wide")
    hall.do(setup.set_name, name="W" * 60)
    hall.do(setup.set_question, key="", text="W" * 200, labels=["W" * 34, "M" * 34])
    hall.do(setup.set_topic, key="", title="W" * 60, questions=["W" * 200])
    hall.play_out(1).answer_at_random(["W" * 200] * 20).revealed()
    await page.set_viewport_size({"width": 360, "height": 700})
    await page.set_content(files(hall, named=True, _=language_for(language))[0].data.decode())

    beyond = """[...document.body.querySelectorAll('*')]
        .filter(e => e.getBoundingClientRect().right > 360)"""
    assert await page.evaluate(f"{beyond}.map(e => e.outerHTML.slice(0, 60)).slice(0, 3)") == []
    links = await page.locator("nav a").evaluate_all("all => all.map(a => a.hash)")
    assert links == await page.locator("section").evaluate_all("all => all.map(s => '#' + s.id)")
    assert links[2] == "#discussion" and links[-1] == "#standings"
    assert await page.locator("body > #first-page + main > nav").count() == 1
