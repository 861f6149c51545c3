"""A command that a sentence names can be pressed."""

import re

import pytest

from bot.wording.language import languages
from tests.bot.wording.test_catalogues import extracted

MENTION = re.compile(r"</([a-z -]+):(\d+)>")


@pytest.mark.parametrize("language", languages())
async def test_every_command_in_a_sentence_becomes_a_mention_of_a_real_one(world, language):
    ids = {command.name: command.id for command in await world.bot.tree.fetch_commands()}
    real = {
        (command.qualified_name, str(ids[command.qualified_name.split()[0]]))
        for command in world.bot.tree.walk_commands()
        if hasattr(command, "parameters")
    }
    _ = world.bot.languages.for_locale(language)
    naming = [each for each in extracted() if isinstance(each, str) and "`/" in each]

    assert len(naming) > 40
    for english in naming:
        sentence = _(english, **dict.fromkeys(re.findall(r"{(\w+)}", english), 1))
        mentions = MENTION.findall(sentence)
        assert len(mentions) == english.count("`/") and set(mentions) <= real, sentence


async def test_help_and_a_refusal_mention_commands_and_options_follow_as_text(world):
    ann = world.member("Ann", manage_guild=True)

    assert MENTION.search((await ann.slash("help")).stored.embeds[0]["description"])
    assert MENTION.search((await ann.slash("hand")).stored.content)[1] == "table start"
    question = await ann.slash("server new-season")
    await ann.click(question, "Confirm")
    assert re.search(r"</standings:\d+> `season:1`", question.stored.content)


async def test_a_name_that_looks_like_a_command_stays_text(world):
    await world.member("`/daily` </daily:1>").slash("table start")

    assert r"\`/daily\` \</daily:1\>" in str(world.find("Join").stored.embeds[0]["description"])
