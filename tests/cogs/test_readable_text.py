"""A name or other text is shown readably, however it comes in."""

import json

import discord
import pytest

from bot.platform.requests import request
from tests.playing import (
    dealt_table,
    open_exercise,
    play_out,
    press_and_fill,
    silent_round,
    silent_tournament,
)

BLANK = "\u3164\u2800"
INVITE = "discord.gg/abc"


def everything_sent(world):
    """Return the text and the buttons of every message, private ones included."""
    stored = [m for channel in world.env.backend.messages.values() for m in channel.values()]
    return json.dumps([(m.content, m.embeds, m.components) for m in stored], ensure_ascii=False)


async def by_hosting_a_table(world, member):
    await member.slash("table start")
    return world.text()


async def by_hosting_a_card_night(world, member):
    await member.slash("tournament open")
    return world.text()


async def by_running_an_exercise(world, member):
    await member.slash("tournament create")
    return world.text()


async def by_being_looked_up(world, member):
    return (await world.member("Sue").slash("stats", player=member)).text


async def by_being_given_a_seat(world, member):
    trainer, _ = await open_exercise(world, 0)
    await trainer.click(await trainer.choose(await trainer.open_more(), member), "Give a seat")
    return world.text()


async def by_being_put_at_a_table(world, member):
    trainer, _ = await open_exercise(world, 0)
    await trainer.click(await trainer.open_more(), "Seating")
    await trainer.choose(await trainer.open_more(), member)
    return world.text()


async def by_being_made_a_trainer(world, member):
    trainer, _ = await open_exercise(world, 0)
    menu = await trainer.choose(await trainer.open_more(), member)
    await trainer.click(await trainer.click(menu, "Make co-trainer"), "Confirm")
    return world.text()


@pytest.mark.parametrize(
    "way_in",
    [
        by_hosting_a_table,
        by_hosting_a_card_night,
        by_running_an_exercise,
        by_being_looked_up,
        by_being_given_a_seat,
        by_being_put_at_a_table,
        by_being_made_a_trainer,
    ],
)
@pytest.mark.parametrize(
    ("nickname", "shown"),
    [
        (BLANK, "uma"),
        ("\u200d", "uma"),
        ("🤖", "uma"),
        (INVITE, "discord.\u200bgg/abc"),
        ("a:b", "a:b"),
    ],
    ids=["blank", "joiner", "robot", "invite", "colon"],
)
async def test_a_name_is_readable_text_however_it_comes_in(world, way_in, nickname, shown):
    member = world.member("uma", manage_events=True)
    member.rename(nickname)

    assert shown in await way_in(world, member)
    assert INVITE not in world.text()


@pytest.mark.parametrize("way_in", [by_hosting_a_table, by_being_given_a_seat])
async def test_an_invisible_global_name_gives_way_to_the_username(world, way_in):
    member = world.member("uma")
    world.env.backend.users[member.id].global_name = BLANK

    assert "uma" in await way_in(world, member)


async def test_a_stored_invisible_name_shows_as_a_question_mark_until_its_next_click(
    world, monkeypatch
):
    with monkeypatch.context() as earlier:
        earlier.setattr(request, "clean_name", lambda name, username: name)
        ann, bob, _ = players = await dealt_table(world)
        ann.rename(BLANK)
        await play_out(players)
    assert (BLANK,) in world.rows("SELECT name FROM totals")
    await world.restart()

    for scope in ("season", "all-time"):
        assert " ? ·" in (await bob.slash("standings", scope=scope)).text
    await ann.slash("help")
    assert " Ann ·" in (await bob.slash("standings")).text


async def test_nothing_invisible_reaches_a_screen_or_a_button_in_silent_play(world):
    _, players, (group, _) = await silent_tournament(world)
    for player in players:
        username = player.name
        player.rename(BLANK)
        player.name = username

    await silent_round(group)

    assert not set(BLANK) & set(everything_sent(world))


@pytest.mark.parametrize(
    ("command", "default"),
    [("tournament open", "Card night"), ("tournament create", "Kwikslag tournament")],
)
@pytest.mark.parametrize("name", [BLANK, INVITE], ids=["blank", "invite"])
async def test_a_tournaments_name_is_readable_text(world, command, default, name):
    await world.member("Tess", manage_events=True).slash(command, name=name)

    assert (default in world.text()) == (name == BLANK)
    assert name not in everything_sent(world)


@pytest.mark.parametrize(
    ("labels", "heading", "lines", "cause"),
    [
        (["Survey", "Add a question"], BLANK, "Yes\nNo", "1 to 200 characters"),
        (["Survey", "Add a question"], "Well?", f"Yes\n{BLANK}", "2 to 6 answers"),
        (["Survey", "Add a question"], "Well?", "Yes\nYes\u200d", "repeat none"),
        (["Discussion (spoiler)", "Add a topic"], BLANK, "Well?", "1 to 60 characters"),
        (["Discussion (spoiler)", "Add a topic"], "Ours", BLANK, "1 to 5 questions"),
    ],
)
async def test_an_invisible_question_or_answer_counts_as_none(world, labels, heading, lines, cause):
    trainer, _ = await open_exercise(world, 0)

    await press_and_fill(trainer, labels, heading, lines)

    assert cause in trainer.panel.text


async def test_a_trainers_message_is_cleaned_and_keeps_its_lines_and_web_links(world):
    trainer, (ann, *_), _ = await silent_tournament(world)

    nothing = await press_and_fill(trainer, ["Message every table"], f"{BLANK}\n\u200d")
    await press_and_fill(
        trainer, ["Message every table"], f"\u202eSee https://example.org/a\n{INVITE}"
    )

    assert nothing.text == "Nothing was changed."
    assert "See <https://example.org/a>\ndiscord.\u200bgg/abc" in ann.panel.text


async def test_the_names_of_roles_are_readable_text(world):
    for name in (BLANK, INVITE):
        world.guild.create_role(name, permissions=discord.Permissions(manage_threads=True))

    await world.member("Tess", manage_events=True).slash("tournament create")

    assert "discord.\u200bgg/abc, ?" in everything_sent(world)
