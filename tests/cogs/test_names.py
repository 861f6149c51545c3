"""A person is always recognisable, under their present name."""

import re

from tests.playing import dealt_table, play_cards, play_out, silent_round, silent_tournament


def listed(message):
    return set(re.findall(r"^(?:#\d+|[🥇🥈🥉]) (.*) ·", message.text, re.M))


async def seat(world, host, *others, channel=None):
    await host.slash("table start", channel, sets=1, computers=2 - len(others))
    for player in others:
        await player.click(world.find("Join", channel), "Join")
    await host.click(world.find("Deal", channel), "Deal")


async def test_a_new_nickname_reaches_the_next_game_and_all_standings(world):
    ann, bob, _ = players = await dealt_table(world)
    await play_out(players)
    ann.rename("Annie")
    bob.rename("Robert")

    await ann.click(world.find("Play again"), "Play again")
    assert "Annie" in world.board().text
    await play_out(players)

    assert listed(world.messages()[-1]) == {"Annie", "Robert", "Cat"}
    assert listed(await ann.slash("standings", scope="all-time")) == {"Annie", "Robert", "Cat"}


async def test_a_new_nickname_reaches_a_tournaments_panels_and_standings(world):
    trainer, _, (group, _) = await silent_tournament(world)
    await silent_round(group)
    group[0].rename("Zed")
    trainer.rename("Coach")

    standings = await group[0].click(group[0].panel, "Standings")
    await trainer.click(trainer.panel, "Refresh")

    assert "#1 Zed" in standings.text and "Zed" in group[1].panel.text
    assert "Zed" in (await trainer.open_more()).text and "Run by Coach" in world.text()


async def test_namesakes_keep_their_numbers_from_game_to_game(world):
    first, second = sams = [world.member("Sam"), world.member("Sam")]
    await seat(world, first, second)
    await play_out(sams)
    await world.restart()

    await seat(world, second, first)
    assert "Waiting for Sam (2)\n" in first.panel.text and ", Sam\n" in second.panel.text
    await play_out(sams)

    own = await second.click(world.find("Standings"), "Standings")
    assert re.search(r"Your place: #\d Sam \(2\) ·", own.text)
    assert (await first.slash("stats", player=second)).text.startswith("Sam (2)")


async def test_namesakes_at_different_tables_differ_too(world):
    first, second = sams = [world.member("Sam"), world.member("sam")]
    await seat(world, first)
    await seat(world, second, channel=world.guild.create_text_channel("other"))
    await play_out(sams)

    assert listed(await first.slash("standings")) == {"Sam", "sam (2)"}


async def test_taking_anothers_name_does_not_take_their_line(world):
    _, bob, _ = players = await dealt_table(world)
    await play_cards(players, 3)
    bob.rename("Ann")

    assert listed(await bob.slash("standings")) == {"Ann", "Ann (2)", "Cat"}
    assert "clubs · Ann (2)" in bob.panel.text
