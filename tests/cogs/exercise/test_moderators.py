"""A moderator who ends someone else's match is told whose it is, and its owner is told too."""

import pytest

from tests.playing import dealt_table, open_exercise, play_cards


@pytest.mark.parametrize("steps", range(5))
async def test_stopping_anothers_exercise_names_and_pings_its_trainer(world, steps):
    trainer, _ = await open_exercise(world, games=1)
    for _ in range(steps):
        await trainer.slash("tournament next")
    tom = world.member("Tom", manage_events=True)

    question = await tom.slash("tournament stop")
    assert "It is run by Tess, who will be told." in question.text
    await tom.click(question, "Confirm")

    (told,) = (m for m in world.messages() if "has ended this tournament" in m.text)
    assert f"<@{tom.id}> has" in told.text and list(told.stored.ping_user_ids) == [trainer.id]


async def test_a_trainer_who_stops_their_own_is_not_told_so(world):
    trainer, _ = await open_exercise(world)

    question = await trainer.slash("tournament stop")
    assert "It is run by" not in question.text
    await trainer.click(question, "Confirm")

    assert "has ended this tournament" not in world.text()


async def test_stopping_anothers_table_names_its_host(world):
    players = await dealt_table(world)
    await play_cards(players, 3)
    moderator = world.member("Mod", manage_messages=True)

    question = await moderator.slash("table stop")
    assert "It is run by Ann" in question.text
    await moderator.click(question, "Confirm")

    assert "The game was stopped" in players[0].panel.text


@pytest.mark.parametrize("by_moderator", [False, True])
async def test_removing_the_last_player_asks_as_stopping_does(world, by_moderator):
    (ann,) = await dealt_table(world, 1, computers=2)
    asker = world.member("Mod", manage_messages=True) if by_moderator else ann

    question = await asker.slash("table remove", player=ann)

    assert "End this game?" in question.text and not world.state.over
    assert ("It is run by Ann" in question.text) == by_moderator
    assert (await asker.click(question, "Confirm")).text == "The table is closed."
