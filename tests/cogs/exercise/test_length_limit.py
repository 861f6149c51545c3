"""An exercise's games last at most two hours in all."""

from tests.playing import silent_tournament


async def test_an_exercise_of_more_than_two_hours_is_not_created(world):
    trainer, _, _ = await silent_tournament(world)
    await trainer.click(await trainer.slash("tournament stop"), "Confirm")
    await trainer.click(await trainer.slash("tournament reveal"), "Confirm")

    refused = await trainer.slash("tournament create", games=11, minutes=11)

    assert refused.private and "at most 120 minutes" in refused.text
    assert world.rows("SELECT count(*) FROM games") == [(1,)]

    await trainer.slash("tournament create", games=12, minutes=10)

    assert world.rows("SELECT count(*) FROM games") == [(2,)]


async def test_minutes_are_added_to_a_game_only_up_to_its_share(world):
    trainer, _, _ = await silent_tournament(world, games=4, minutes=29)
    await trainer.click(await trainer.open_more(), "Add a minute")
    assert world.state.game_seconds == 30 * 60

    refused = await trainer.click(await trainer.open_more(), "Add a minute")

    assert "No more time can be added" in refused.text
    assert world.state.game_seconds == 30 * 60
