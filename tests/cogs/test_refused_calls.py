"""When Discord refuses, someone who can act is told, and work resumes by itself."""

from bot.wording.refusals import UNEXPECTED
from tests.playing import dealt_table, play_card, silent_tournament


async def confirm(member, command):
    return await member.click(await member.slash(command), "Confirm")


async def test_the_log_has_discords_own_explanation(world, caplog):
    players = await dealt_table(world)
    world.env.inject_error("PATCH", "/channels/*", status=400, code=50035, message="Too\nlong")
    await play_card(players)

    assert "code 50035: Too long" in caplog.text


async def test_a_local_error_is_no_lost_answer(world, errors, monkeypatch):
    def fail(*arguments, **options):
        raise OSError("No space left on device")

    trainer, _, _ = await silent_tournament(world)
    await confirm(trainer, "tournament stop")
    monkeypatch.setattr("cogs.sync.debriefs.Report", fail)

    assert (await trainer.slash("tournament report")).text == UNEXPECTED
    assert "Traceback" in errors.pop()


async def test_an_answer_that_discord_rejects_is_explained(world):
    ann = world.member("Ann")
    world.fail("POST", "/interactions/*", 400, 200000, times=1)

    answer = await ann.slash("standings")

    assert answer.private and "Show this to the bot's host: `200000" in answer.text


async def test_a_lost_autocomplete_is_only_a_warning(world, caplog):
    trainer = world.member("Tess", manage_events=True)
    world.fail("POST", "/interactions/*", 404, 10062)

    await trainer.actor.autocomplete(world.channel, "tournament report", "tournament", "")

    assert "autocomplete was lost" in caplog.text
