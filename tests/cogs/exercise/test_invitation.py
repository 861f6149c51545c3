"""The lobby's panel gives a trainer an invitation to copy."""

import pytest

from bot.wording.language import language_for, languages
from tests.bot.wording.test_catalogues import hints


@pytest.fixture
async def trainer(world):
    await world.set_overwrites(world.channel, world.guild, create_instant_invite=True)
    return world.member("Tess", manage_events=True)


async def invitation(trainer):
    await trainer.slash("tournament create")
    return await trainer.press(trainer.panel, trainer.panel.id_with("invitation"))


async def test_it_says_what_to_install_where_to_go_and_when(world, trainer):
    answer = await invitation(trainer)

    text = answer.stored.content
    assert answer.private and "https://discord.gg/" in text and "discord.com/download" in text
    assert f"press Join: https://discord.com/channels/{world.guild.id}/{world.channel.id}" in text
    assert "five minutes early" in text


@pytest.mark.parametrize("language", languages())
async def test_it_is_in_the_groups_language_and_gives_nothing_away(world, trainer, language):
    await world.member("Ada", manage_guild=True).slash("server language", language=language)

    answer = await invitation(trainer)

    assert language_for(language)("Join") + ":" in answer.stored.content.replace("\u00a0", "")
    assert not hints(language).search(answer.stored.content) and "Copy the text" in answer.text


@pytest.mark.parametrize("why", ["the trainer may not", "Discord refuses"])
async def test_without_a_link_it_says_so(world, trainer, why):
    if why == "Discord refuses":
        world.fail("POST", "/channels/*/invites", status=403, code=50013)
    else:
        await world.set_overwrites(world.channel, trainer, create_instant_invite=False)

    answer = await invitation(trainer)

    assert "discord.gg" not in answer.text and "ask an admin" in answer.text
