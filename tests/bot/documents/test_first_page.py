"""The report's first page can be sent on as it is."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from bot.wording.first_page import first_page
from bot.wording.language import language_for, languages
from engine.exercise import entrants, setup
from tests.engine.simulated import FIRST_USER, Hall, guests
from tests.reports import ENGLISH, reflect, report_files


def finished(names, intentions=(), rounds=7, games=3):
    hall = Hall(names, games=games)
    hall.do(setup.set_name, name="The spring course of the northern region, its second group")
    hall.play_out(rounds).answer_at_random().revealed()
    return reflect(hall, intentions)


def test_its_findings_and_its_chart_give_the_counts_of_the_spreadsheet():
    hall = finished(guests(12))
    page = first_page(ENGLISH, hall.debrief(), "5 May")
    header, *rows = (r.split(",") for r in report_files(hall)[1].data.decode().splitlines())
    differed, clashes = (
        sum(row[header.index(column) - len(header)] == "1" for row in rows)
        for column in ("Sheets disagreed", "Clash")
    )

    assert page.who == "12 players took part on 5 May. They played 3 games at 3 tables."
    assert len(page.findings) == 3 and page.about.count(".") == 3 and 0 < clashes < differed
    assert f"{differed} of {len(rows)}" in page.findings[0]
    assert f"{clashes} of those {differed}" in page.findings[1]
    assert [bar.part for bar in page.figure.bars] == [
        len(rows) - differed,
        differed - clashes,
        clashes,
    ]


def test_it_names_nobody_even_in_a_report_with_real_names():
    names = ["Annika", "Bob", "Cas", "Dee", "Eli van Dam", "Fay"]
    said = ["Ask first.", "Trust ANNIKA more.", "Not be like Eli's team.", "Wait.", "Listen."]

    html = report_files(finished(names, [*said, ""]), named=True)[0].data.decode()

    first, _, rest = html.partition('id="first-page"')[2].partition("</header>")
    assert not re.search(r"(?i)\b(annika|bob|cas|dee|eli|fay)\b", first)
    assert "Ask first." in first and "3 of 5 answers" in first and "Trust ANNIKA more." in rest


def test_a_short_exercise_claims_no_more_than_it_holds():
    page = first_page(ENGLISH, finished(guests(6), rounds=1, games=1).debrief(), "5 May")

    assert page.figure is None and "too little" in page.caution
    assert "0 of 2" in page.findings[0] and not any("objected" in each for each in page.findings)
    assert page.intentions == [] and "No answers" in page.intentions_note


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("paper", ["A4", "Letter"])
async def test_at_its_fullest_it_prints_on_one_sheet(page, language, paper):
    _ = language_for(language)
    hall = finished(guests(12), [f"{number} {'Wide words ' * 10}" for number in range(12)])
    await page.set_content(report_files(hall, _=_)[0].data.decode())

    first, second, *_rest = PdfReader(BytesIO(await page.pdf(format=paper))).pages

    assert first.extract_text().count("Wide words Wide") >= 6
    assert second.extract_text().strip().startswith(_("Contents"))


def test_someone_who_played_no_round_is_not_counted_as_taking_part():
    hall = Hall(guests(9), games=2)
    hall.move_on()
    hall.do(entrants.withdraw, user=FIRST_USER)

    who = first_page(ENGLISH, hall.play_out(3).revealed(), "5 May").who

    assert who.startswith("8 players took part") and "1 more had joined" in who
