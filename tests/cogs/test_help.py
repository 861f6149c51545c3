"""`/help` shows what the host published in the Developer Portal."""

import pytest

POLICY = "https://example.org/our_privacy_policy"


@pytest.mark.parametrize(
    ("description", "shown"),
    [
        ("A card game. Write to host@example.org.", "host@example.org"),
        ("Code: https://example.org/code\nMail: the_host_@example.org", r"the\_host\_@example.org"),
        ("Help is at [our page](https://example.org/get_help).", "https://example.org/get_help"),
        ("Come to discord.gg/abc!", "discord.gg/abc"),
    ],
)
async def test_help_shows_the_privacy_policy_and_the_contact(world, description, shown):
    world.bot.application.privacy_policy_url = POLICY
    world.bot.application.description = description

    answer = await world.member("Ann").slash("help")

    assert answer.text.splitlines()[-2:] == [f"Privacy policy: {POLICY}", f"Contact: {shown}"]


async def test_help_makes_up_nothing_that_the_host_has_not_published(world):
    world.bot.application.description = "A card game for @everyone."
    answer = await world.member("Ann").slash("help")
    assert answer.text.endswith("Add computers to your table.")
