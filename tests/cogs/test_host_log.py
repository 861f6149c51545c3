"""The log names the cause of what a host must fix, in one line."""


async def test_the_log_names_a_second_copy_as_the_cause_of_code_40060(world, caplog):
    ann = world.member("Ann")
    world.fail("POST", "/interactions/*/callback", 400, 40060)

    await ann.actor.slash(world.channel, "help")

    [line] = caplog.messages
    assert "code 40060" in line and "a second copy of the bot is running" in line
