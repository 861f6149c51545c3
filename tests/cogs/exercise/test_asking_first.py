"""In an exercise, nothing is ended or lost without its owner being asked."""

import pytest

from tests.playing import open_exercise, press_and_fill, silent_tournament


@pytest.mark.parametrize(
    ("minutes", "before", "asks"),
    [
        (5, [], True),
        (5, ["Pause"], True),
        (5, ["Watch"], True),
        (0, ["Watch"], True),
        (0, [], False),
    ],
)
async def test_next_asks_while_time_is_left_and_beside_next_table(world, minutes, before, asks):
    trainer, (ann, *_), _ = await silent_tournament(world, minutes=minutes)
    for label in before:
        await trainer.click(await trainer.open_more(), label)

    answer = await trainer.press_next()

    assert ("Game 1 of 2" in ann.panel.text) == asks
    if asks:
        assert "Ring the bell now?" in answer.text
        await trainer.click(answer, "Confirm")
    assert "Game 2 of 2" in ann.panel.text


async def test_a_confirmation_that_the_bell_overtook_ends_no_further_game(world):
    trainer, (ann, *_), _ = await silent_tournament(world, minutes=1, games=3)
    question = await trainer.press_next()
    await world.wait(61)

    await trainer.click(question, "Confirm")

    assert "Game 2 of 3" in ann.panel.text


async def test_next_in_watch_asks_before_it_ends_the_learning(world):
    trainer, _ = await open_exercise(world)
    await trainer.slash("tournament next")
    await trainer.click(await trainer.open_more(), "Watch")

    question = await trainer.press_next()

    assert "End the learning" in question.text and len(world.threads) == 2


async def in_discussion(world):
    trainer, _, _ = await silent_tournament(world, games=1)
    await trainer.slash("tournament next")
    await trainer.click(await trainer.slash("tournament reveal"), "Confirm")
    return trainer


async def test_another_trainers_create_leaves_a_discussion_alone(world):
    await in_discussion(world)
    tom, room = world.member("Tom", manage_events=True), world.guild.create_text_channel("room")

    answer = await tom.slash("tournament create", room)

    assert "Another trainer's tournament" in answer.text
    assert world.halls and world.state.revealed and not world.messages(room)


async def test_a_trainers_own_create_closes_their_discussion_and_says_so(world):
    trainer = await in_discussion(world)

    await trainer.slash("tournament create")

    assert "Your last tournament is now closed" in trainer.answers[0].text and not world.halls


async def test_a_solo_does_not_take_away_ones_casual_lobby(world):
    sol = world.member("Sol", manage_events=True)
    await sol.slash("table start")

    assert "/table leave" in (await sol.slash("tournament solo")).text
    assert world.state.is_occupant(sol.id) and world.find("Deal")


async def test_each_refused_form_comes_back_with_its_own_text(world):
    trainer, _ = await open_exercise(world)
    buttons = []
    for number in "12":
        await trainer.slash("tournament panel")
        page = await press_and_fill(trainer, ["Survey", number, "Change"], f"Q{number}?", number)
        buttons.append((page, page.id_of("Correct it")))

    for number, (page, button) in zip("12", buttons, strict=True):
        await trainer.press(page, button)
        assert trainer.form == {"heading": f"Q{number}?", "lines": number}
