"""People press their way from the last bell to the report. The engine's tests check figures."""

import json
import re
from unittest.mock import AsyncMock

import pytest

from bot.documents import spreadsheets
from tests.playing import move_on, play_out, silent_round, silent_tournament


@pytest.fixture
async def ended(world):
    """Play two games, with a dispute at each table in the second."""
    world.allow_slow_work()
    trainer, players, groups = await silent_tournament(world, 8, pack="wide")
    for group in groups:
        await silent_round(group)
    for group in await move_on(world, trainer, players):
        for _ in range(7):
            await play_out(group)
            await group[1].click(group[1].panel, "Take the pile")
            for player in (group[0], *group[2:], group[1]):
                await player.point_at(group[0])
    await trainer.slash("tournament next")
    return trainer, players


async def answer_survey(world, player, words=None):
    question = await player.click(world.find("Answer the survey"), "Answer the survey")
    assert question.private
    for _ in range(3):
        await player.click(question, question.labels[0])
    if words:
        await player.click(question, "Write a line")
    assert (
        "Thank you"
        in (await (player.fill_in(words) if words else player.click(question, "Skip"))).text
    )


async def reveal(trainer):
    await trainer.click(await trainer.slash("tournament reveal"), "Confirm")


@pytest.mark.parametrize(("answers", "shown"), [(4, False), (5, True)])
async def test_survey_totals_appear_from_five_answers_up(world, ended, answers, shown):
    trainer, players = ended
    for player in players[:answers]:
        await answer_survey(world, player, "<@1> =1+1" if player is players[0] else None)
    assert f"Answered: {answers} of 8" in trainer.panel.text
    invitation = world.find("Answer the survey")
    old_button = invitation.id_of("Answer the survey")
    await trainer.press_next()

    results = await trainer.click(trainer.panel, "Survey answers")

    assert results.private and "=1+1" in results.text and "<@1>" not in results.text
    assert ("Amused" in results.text) == shown
    assert "not open" in (await players[7].press(invitation, old_button)).text


async def test_the_surveys_own_words_are_not_filed_under_the_reflection(world, ended):
    trainer, (ann, *_) = ended
    await answer_survey(world, ann, "So odd")
    await reveal(trainer)

    shown = (await trainer.click(await trainer.slash("tournament panel"), "Survey answers")).text

    assert "The survey · Own words" in shown.partition("So odd")[0].rpartition("###")[2]


async def test_someone_half_way_through_the_survey_is_not_counted_as_having_answered(world, ended):
    trainer, (ann, bob, *_) = ended
    question = await ann.click(world.find("Answer the survey"), "Answer the survey")
    await ann.click(question, question.labels[0])
    await answer_survey(world, bob)

    assert "Answered: 1 of 8" in trainer.panel.text


async def test_nothing_stored_ties_an_answer_to_a_person(world, ended):
    _, (ann, bob, *_) = ended
    facts = world.rows("SELECT * FROM facts")
    survey = world.find("Answer the survey")
    first, second = [await player.click(survey, "Answer the survey") for player in (ann, bob)]
    curious = first.id_of(first.labels[1])

    await world.at_once(*[(ann, first, curious)] * 2)
    await bob.click(second, second.labels[0])

    stored = json.loads(world.rows("SELECT snapshot FROM games")[0][0])
    assert stored.pop("survey")["answers"] == ["amused", "curious"], "once each, and not in order"
    del stored["questions"]
    assert "curious" not in json.dumps(stored) and world.rows("SELECT * FROM facts") == facts


async def test_before_the_reveal_a_player_reaches_nothing_but_the_survey(world, ended):
    trainer, (ann, *_) = ended
    game = ann.panel.id_of("Refresh").split(":")[2]
    for rest in (
        "story:{}",
        "turn:{}:clashes:0",
        "show:{}:sheets",
        "revealed:{}",
        "report:{}",
        "answers:{}",
    ):
        answer = await ann.press(ann.panel, "k1:" + rest.format(game))
        assert re.search("wait for the trainer|trainers can", answer.text)
    await trainer.slash("tournament reveal")
    await world.wait(3 * 86400)
    assert "kWikslag" not in world.text(), "not without Confirm, and never by a timer"


async def test_the_trainer_takes_the_room_through_the_debrief(world, ended):
    trainer, players = ended
    await reveal(trainer)
    sheets = world.messages()[-1]
    assert "kWikslag" in sheets.text
    assert f"We go on in <#{world.channel.id}>" in players[0].panel.text

    await trainer.click(trainer.panel, "Clashes")
    clash = world.messages()[-1]
    first = clash.text
    assert not any(re.search(rf"\b{player.name}\b", first) for player in players)
    assert "trainers can" in (await players[0].click(clash, "Next page")).text
    await trainer.click(trainer.panel, "Use real names")
    await trainer.click(clash, "Next page")
    assert clash.text != first and any(player.name in clash.text for player in players)

    await trainer.click(trainer.panel, "Charts")
    chart = world.messages()[-1]
    pictures = [chart.stored.attachments]
    while "Next page" in chart.enabled:
        await trainer.click(chart, "Next page")
        pictures.append(chart.stored.attachments)
    assert max(map(len, pictures)) == 1
    assert all(picture["description"] for page in pictures for picture in page)

    for stage in range(1, 7):
        await trainer.click(trainer.panel, f"Discussion {stage} of 6")
    assert len({message.text for message in world.messages()[-6:]}) == 6

    await trainer.click(await trainer.click(trainer.panel, "Close"), "Confirm")
    await world.restart()
    story = await players[0].click(sheets, "My story")
    assert story.private and "ikslag" in story.text


async def test_a_room_that_presses_at_once_loads_a_closed_tournament_once(
    world, ended, monkeypatch
):
    trainer, players = ended
    await reveal(trainer)
    sheets = world.messages()[-1]
    await trainer.click(await trainer.click(trainer.panel, "Close"), "Confirm")
    await world.restart()
    store = world.bot.manager.store
    monkeypatch.setattr(store, "get", AsyncMock(wraps=store.get))

    stories = await world.at_once(
        *((player, sheets, sheets.id_of("My story")) for player in players)
    )

    assert all("You learned" in story.text for story in stories)
    assert store.get.await_count == 1


@pytest.mark.parametrize(("limit", "left_out"), [(16, False), (15, True)])
async def test_rounds_past_the_limit_are_left_out_of_the_report_but_stay_in_the_log(
    world, ended, monkeypatch, limit, left_out
):
    trainer, _ = ended
    logged = world.rows("SELECT * FROM facts")
    monkeypatch.setattr(spreadsheets, "MAX_ROUNDS", limit)

    answer = await trainer.slash("tournament report")

    files = {file["filename"].rpartition("-")[2] for file in answer.stored.attachments}
    assert files - {"rounds.csv"} == {"report.html", "standings.csv", "summary.csv"}
    assert ("rounds.csv" not in files) == left_out
    assert ("too many rounds" in answer.text) == left_out
    assert world.rows("SELECT * FROM facts") == logged


async def test_a_stopped_tournament_can_be_revealed_and_reported_later(world):
    world.allow_slow_work()
    trainer, _, (group, _) = await silent_tournament(world)
    await silent_round(group)
    assert "not over" in (await trainer.slash("tournament reveal")).text
    await trainer.click(await trainer.slash("tournament stop"), "Confirm")
    await reveal(trainer)
    assert "kWikslag" in world.messages()[-1].text

    await world.wait(3600)
    await trainer.slash("tournament create")
    offered = await trainer.actor.autocomplete(
        world.channel, "tournament report", "tournament", "00:00"
    )
    report = await trainer.slash("tournament report", tournament=offered[0]["value"])

    assert len(offered) == 1 and report.private
    assert sorted(a["filename"][-4:] for a in report.stored.attachments) == [".csv"] * 3 + ["html"]
    assert f",{group[0].name}," not in world.files(report)
    assert (
        "pick one from the list" in (await trainer.slash("tournament report", tournament="1")).text
    )
