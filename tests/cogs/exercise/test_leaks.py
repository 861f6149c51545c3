"""No roundabout way leads to a second sheet."""

import pytest

from bot.wording.errors import SENTENCES
from engine.errors import Reason
from tests.playing import open_exercise, play_cards, silent_round, silent_tournament

SHEET = "Winning a round"


async def confirm(member, command):
    return await member.click(await member.slash(command), "Confirm")


def hashes(world):
    return world.rows('SELECT 1 FROM games WHERE snapshot LIKE \'%"forgotten":["%\'')


@pytest.mark.parametrize("ending", ["tournament stop", "tournament reveal"])
async def test_an_entrant_who_is_forgotten_gets_no_second_sheet(world, ending):
    trainer, (ann, *_), _ = await silent_tournament(world, games=1)
    other = world.guild.create_text_channel("other")
    await confirm(ann, "forget-me")
    await world.restart()

    await ann.click(world.find("Join", world.hall), "Join")
    await ann.slash("rules", other)
    await ann.slash("table start", other)
    await trainer.slash("tournament panel")
    menu = await trainer.choose(await trainer.open_more(), ann)
    await trainer.click(menu, "Give a seat")

    seen = "".join(world.text(channel, ann) for channel in (world.channel, world.hall, other))
    assert SHEET not in seen and ann.id not in world.state.names
    assert not world.rows("SELECT 1 FROM games WHERE instr(snapshot, ?)", str(ann.id))
    assert hashes(world)

    await trainer.slash("tournament next")
    await confirm(trainer, "tournament stop")
    assert SHEET not in (await ann.slash("rules", other)).text
    await confirm(trainer, ending)
    assert SHEET in (await ann.slash("rules", other)).text and not hashes(world)


async def test_someone_forgotten_in_the_lobby_may_join_again(world):
    _, (ann, *_) = await open_exercise(world)
    await confirm(ann, "forget-me")

    assert "You are in" in (await ann.click(world.find("Join"), "Join")).text


async def stopped_rehearsal(world):
    trainer = world.member("Rhea", manage_events=True)
    await trainer.slash("tournament create", computers=6, games=1)
    for _ in range(2):
        await trainer.slash("tournament next")
    await trainer.click(await trainer.click(await trainer.open_more(), "Stop"), "Confirm")
    return trainer


async def test_an_old_panel_cannot_reveal_over_a_new_tournament(world):
    rhea = await stopped_rehearsal(world)
    question = await rhea.slash("tournament reveal")
    trainer, _, _ = await silent_tournament(world)

    for message, label in ((rhea.panel, "Reveal"), (question, "Confirm")):
        assert "an earlier tournament" in (await rhea.click(message, label)).text
    assert "kWikslag" not in world.text()
    assert all(t.panel.text.count("Tournament of <t:") == 1 for t in (rhea, trainer))


async def test_an_old_debrief_shows_nothing_more_over_a_new_tournament(world):
    world.allow_slow_work()
    rhea = await stopped_rehearsal(world)
    await rhea.click(await rhea.click(rhea.panel, "Reveal"), "Confirm")
    await silent_tournament(world)
    before = world.text()

    for label in ("Sheets", "Clashes", "Charts", "Discussion 1 of 6"):
        assert "an earlier tournament" in (await rhea.click(rhea.panel, label)).text
    assert world.text() == before


async def test_an_entrant_gets_nothing_of_an_earlier_tournament_in_private(world):
    rhea = await stopped_rehearsal(world)
    await rhea.click(await rhea.click(rhea.panel, "Reveal"), "Confirm")
    panel, story = rhea.panel, world.find("My story")
    await open_exercise(world)
    await rhea.click(world.find("Join"), "Join")

    old = panel.id_of("Report").split(":")[2]
    answers = [
        await rhea.click(panel, "Report"),
        await rhea.click(panel, "Survey answers"),
        await rhea.press(panel, f"k1:sheets:{old}"),
        await rhea.click(story, "My story"),
        await rhea.slash("tournament report", tournament=old),
    ]
    assert {answer.text for answer in answers} == {SENTENCES[Reason.IN_TOURNAMENT]}


async def test_ending_the_games_early_opens_the_survey_and_frees_nobody(world):
    trainer, (ann, *_), (group, _) = await silent_tournament(world, games=4)
    await silent_round(group)
    question = await trainer.slash("tournament stop")
    assert "can join no other game" in question.text and "End the games" in question.labels

    await trainer.click(await trainer.click(await trainer.open_more(), "End the games"), "Confirm")

    assert "Answer the survey" in ann.panel.labels and "Reveal" in trainer.panel.labels
    assert "1 round" in world.find("Answer the survey").text
    assert SHEET not in (await ann.slash("rules", world.guild.create_text_channel("other"))).text


async def solo_with_rules_on_show(world):
    sol = world.member("Sol", manage_events=True)
    await sol.click(
        await sol.click(await sol.slash("tournament solo"), "Read the rules"), "Show hand"
    )
    await play_cards([sol], 1)
    await sol.click(sol.panel, "Why did it win?")
    await sol.slash("rules")
    assert SHEET in world.text(viewer=sol) and "The previous round" in world.text(viewer=sol)
    return sol


@pytest.mark.parametrize("then", ["next", "leave", "wait", "restart"])
async def test_in_solo_no_rules_outlast_the_learning(world, then):
    sol = await solo_with_rules_on_show(world)

    await {
        "next": lambda: sol.slash("tournament next"),
        "leave": lambda: sol.slash("table leave"),
        "wait": lambda: world.wait(15 * 60),
        "restart": world.restart,
    }[then]()

    seen = world.text(viewer=sol)
    assert SHEET not in seen and "The previous round" not in seen


async def test_a_restart_takes_a_latecomers_sheet_away(world):
    await silent_tournament(world)
    late = world.member("Lou")
    look = await late.click(world.find("Join", world.hall), "Join")
    assert SHEET in look.text

    await world.restart()

    assert SHEET not in look.text and "Show hand" in look.labels
