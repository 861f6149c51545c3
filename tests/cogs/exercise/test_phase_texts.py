"""What stays on screen fits the phase that an exercise has reached."""

import pytest

from tests.playing import open_exercise, silent_round, silent_tournament

NEXT, STOP, REVEAL = "tournament next", "tournament stop", "tournament reveal"


async def do(trainer, *commands):
    for command in commands:
        answer = await trainer.slash(command)
        if "Confirm" in answer.labels:
            await trainer.click(answer, "Confirm")


@pytest.mark.parametrize(
    ("commands", "in_lobby", "heading", "advice"),
    [
        ([STOP], "called off before it began", "Called off", "Start another"),
        ([NEXT, STOP], "was stopped", "Stopped", "start again"),
        ([NEXT] * 3, "stay silent", "Survey", "Let everyone talk"),
        ([NEXT] * 4, "everyone may talk", "The games are over", "Ask how it went"),
        ([NEXT] * 3 + [REVEAL], "everyone may talk", "Debrief", "lead the discussion"),
        ([NEXT] * 4 + [STOP], "is over", "Closed", "Nothing is left to do"),
        ([NEXT] * 3 + [REVEAL, STOP], "is over", "Closed", "Nothing is left to do"),
        ([NEXT, STOP, REVEAL], "is over", "Closed", "Nothing is left to do"),
    ],
)
async def test_the_lobby_and_the_panel_describe_each_phase(
    world, commands, in_lobby, heading, advice
):
    trainer, _ = await open_exercise(world, games=1)
    lobby = world.find("Join")

    await do(trainer, *commands)

    assert in_lobby in lobby.text and not lobby.labels
    lines = trainer.panel.text.splitlines()
    assert any(line.partition(" · ")[0] == heading for line in lines)
    assert advice in next(line for line in lines if line.startswith("👉"))


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("closing", [NEXT, REVEAL, STOP])
async def test_the_final_standings_stop_inviting_to_a_closed_survey(world, closing, restart):
    trainer, _, (group, _) = await silent_tournament(world, games=1)
    await silent_round(group)
    await do(trainer, NEXT)
    standings = world.find("Answer the survey")
    if restart:
        await world.restart()

    await do(trainer, closing)

    assert "Answer the survey" not in standings.labels and "silent" not in standings.text
    assert f"#1 {group[0].name} · 0 sets, 1 round" in standings.text


async def test_the_standings_of_one_stopped_before_its_first_round_say_so(world):
    trainer, _, _ = await silent_tournament(world)

    await do(trainer, STOP)

    assert "ended before any round" in world.text() and "Nobody has played" not in world.text()
