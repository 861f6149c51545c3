"""Trainers get the closing reflection, and a summary of the server's exercises."""

import csv
import json
import re
from io import StringIO

import pytest

from tests.playing import move_on, press_and_fill, silent_round, skip_to_survey

FEELING = "How did you mostly feel during the games? · "
USEFUL = "How useful was this for you? · "


@pytest.fixture
def room(world):
    world.allow_slow_work()
    return world.member("Tess", manage_events=True), world.members(8)


async def create(world, tess, players, **options):
    await tess.slash("tournament create", **{"games": 1, "minutes": 0} | options)
    for player in players:
        player.panel = None
        await player.click(world.find("Join"), "Join")


async def discuss(world, tess):
    """Return the last message of the discussion."""
    await tess.click(await tess.slash("tournament reveal"), "Confirm")
    panel = await tess.slash("tournament panel")
    for number in range(1, 7):
        assert "My reflection" not in world.messages()[-1].labels
        await tess.click(panel, f"Discussion {number} of 6")
    return world.messages()[-1]


@pytest.fixture
async def last(world, room):
    await create(world, *room)
    await skip_to_survey(world, *room)
    return await discuss(world, room[0])


async def reflect(player, last, line="", useful="Very useful"):
    question = await player.click(last, "My reflection")
    assert question.private and "rules differed" in question.text
    await player.click(question, "Later in the games")
    await player.click(question, "Write a line" if line else "Skip")
    if line:
        await player.fill_in(line)
    assert "Thank you" in (await player.click(question, useful)).text


async def page(world, tess):
    report = world.files(await tess.slash("tournament report"), ".html")
    return report.partition('id="reflection"')[2].partition("</section>")[0]


async def summary(world, asker, **options):
    text = world.files(await asker.slash("tournament report", **options), "summary.csv")
    return list(csv.DictReader(StringIO(text.removeprefix("\ufeff"))))


async def test_the_report_and_the_panel_gain_the_pooled_answers(world, room, last):
    tess, players = room
    for player in players[:6]:
        first = player is players[0]
        await reflect(
            player, last, "Ask <i>first</i>" * first, "Not useful" if first else "Very useful"
        )
    await players[6].click(await players[6].click(last, "My reflection"), "Later in the games")
    assert "Answered the reflection: 6 of 8" in tess.panel.text

    shown, report = (await tess.click(tess.panel, "Survey answers")).text, await page(world, tess)

    assert "Later in the games: 7 of 7 (100%)" in shown and "Not useful: 1 of 6 (17%)" in shown
    assert (
        r"Ask \<i\>first" in shown and "Ask &lt;i&gt;first" in report and "5 of 6 (83%)" in report
    )
    stored = json.loads(world.rows("SELECT snapshot FROM games")[0][0])
    assert "first" in str(stored.pop("reflection")) and "not_at_all" not in json.dumps(stored)


async def test_the_totals_never_change_by_a_single_new_answer(world, room, last):
    tess, players = room
    for count, player in enumerate(players[:4], 1):
        await reflect(player, last, f"Line {count}")
        assert f"from {count} more" in (seen := await page(world, tess))
        assert "Line" not in seen and "%" not in seen
    await reflect(players[4], last)
    assert "5 of 5" in (seen := await page(world, tess)) and "Line 4" in seen

    await reflect(players[5], last, "Line 6")
    assert "5 of 5" in (seen := await page(world, tess)) and "Line 6" not in seen
    await world.wait(3601)
    assert "6 of 6" in (seen := await page(world, tess)) and "Not shown yet" not in seen


async def test_a_player_answers_once_even_after_the_close_and_nobody_else_does(world, room, last):
    tess, (ann, *_) = room
    await tess.click(await tess.click(tess.panel, "Close"), "Confirm")
    await world.restart(down_for=86400)

    question = await ann.click(last, "My reflection")
    await world.at_once(*[(ann, question, question.id_of("I knew beforehand"))] * 2)
    await world.restart()
    question = await ann.click(last, "My reflection")
    assert "Question 2 of 3" in question.text
    for label in ("Skip", "Not useful"):
        await ann.click(question, label)

    assert "Thank you" in (await ann.click(last, "My reflection")).text
    stored = json.loads(world.rows("SELECT snapshot FROM games")[0][0])
    assert stored["reflection"]["waiting"]["answers"] == ["knew", "not_at_all"]
    for outsider in (tess, world.member("Otto")):
        assert "those who played" in (await outsider.click(last, "My reflection")).text


async def test_the_reflection_is_out_of_reach_before_a_reveal_of_ones_own(world, room, last):
    tess, players = room
    old = await players[0].click(last, "My reflection")
    await create(world, tess, players)
    new = world.find("Join").id_of("Join").replace("join", "reflect")

    for button in (new, last.id_of("My reflection"), old.id_of("I knew beforehand")):
        assert ", so wait" in (await players[0].press(last, button)).text


async def test_the_summary_has_a_row_for_each_tournament_and_no_figure_from_four(world, room):
    tess, players = room
    for name, answers in (("=Monday", 5), ("Tuesday", 4)):
        await create(world, tess, players, name=name)
        if name == "Tuesday":
            await press_and_fill(tess, ["Survey", "2", "Change"], "-Why?", "This\nThat")
        await tess.slash("tournament next")
        for group in await move_on(world, tess, players):
            await silent_round(group)
        await tess.slash("tournament next")
        for player in players[:answers]:
            question = await player.click(player.panel, "Answer the survey")
            await player.click(question, "Calm" if player is players[0] else "Amused")
        last = await discuss(world, tess)
        for player in players[:answers]:
            await reflect(player, last)
    await world.wait(3601)
    await create(world, tess, [], computers=8, pack="veterans")
    for _ in range(4):
        await tess.slash("tournament next")
    await world.restart()

    monday, tuesday, rehearsal = await summary(world, tess)

    assert [row["Tournament"] for row in (monday, tuesday)] == ["'=Monday", "Tuesday"]
    assert [monday[c] for c in ("People", "Tables", "Games", "Rounds", "Clashes")] == list("82120")
    assert [monday[FEELING + c] for c in ("Answers", "Amused (%)", "Calm (%)")] == ["5", "80", "20"]
    assert monday[USEFUL + "Very useful (%)"] == "100"
    assert not any(row[c] for row in (tuesday, rehearsal) for c in row if " · " in c)
    assert (rehearsal["Rehearsal"], rehearsal["Rules that differed"]) == (
        "1",
        "the 10 + whether high or low wins",
    )


async def test_the_summary_tells_nothing_of_a_tournament_that_is_not_the_askers_to_read(
    world, room, last
):
    tess, players = room
    first = last.id_of("My reflection").split(":")[2]
    await create(world, tess, players, name="Running", pack="veterans")
    await skip_to_survey(world, tess, players)

    done, running = await summary(world, world.member("Theo", manage_events=True), tournament=first)

    assert done["Rules that differed"] == "the Ace"
    assert (running["Tournament"], running["Rules that differed"], running["Rounds"]) == (
        "Running",
        "",
        "",
    )


async def test_a_report_sets_its_group_beside_earlier_ones_but_no_rehearsal(world, room):
    tess, players = room
    pages = []
    for name, people in (("<b>Monday", players), ("Trial", []), ("Tuesday", players)):
        await create(world, tess, people, name=name, computers=0 if people else 8)
        await tess.slash("tournament next")
        for group in await move_on(world, tess, people):
            await silent_round(group)
        await tess.slash("tournament next")
        await discuss(world, tess)
        assert ("beside earlier ones" in tess.panel.text) == bool(pages)
        answer = await tess.click(tess.panel, "Report")
        pages.append(world.files(answer, "report.html"))
        await world.wait(3601)

    groups = pages[-1].partition('<section id="groups">')[2].partition("</section>")[0]
    assert re.findall(r"<bdi>(\S*day|Trial)", groups.replace("</bdi>", " ")) == [
        "Tuesday",
        "&lt;b&gt;Monday",
    ]
    assert groups.count("8 players") == 2 and 'id="groups"' not in pages[0]
    for file in answer.stored.attachments:
        assert re.search(f"`{file['filename']}`: \\w+ \\w+", answer.stored.content)
