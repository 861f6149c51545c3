"""An exercise's screens stay true while its trainer is away."""

from tests.playing import open_exercise, pinged


async def test_a_lobby_names_no_trainer_who_was_erased(world):
    trainer, _ = await open_exercise(world)
    assert "Run by Tess. Press Join" in world.find("Join").text

    await trainer.click(await trainer.slash("forget-me"), "Confirm")

    assert "Run by" not in world.find("Join").text


async def test_after_a_long_break_a_latecomer_is_sent_to_no_thread_that_is_closed_to_them(world):
    trainer, _ = await open_exercise(world)
    await trainer.slash("tournament next")
    await world.restart(down_for=2 * 60 * 60)
    lou = world.member("Lou")

    answer = await lou.click(await lou.click(world.find("Join"), "Join"), "I have read it")

    assert answer.text == "The game is paused, so wait for the trainer."
    await trainer.click(await trainer.slash("tournament panel"), "Resume")
    assert lou.id in pinged(world, lou.thread)
