import re

import pytest

from tests.playing import dealt_table, play_cards, play_out


def record(world, *lines):
    world.rows("INSERT OR IGNORE INTO servers (id) VALUES (?)", world.guild.id)
    for user, name, sets, rounds in lines:
        row = (world.guild.id, user, name, sets, rounds, sets)
        world.rows("INSERT INTO totals VALUES (?, 'season 1', ?, ?, ?, ?, ?)", *row)


async def test_ties_share_a_rank_and_do_not_read_as_a_list(world):
    record(world, (1, "Cat", 3, 30), (2, "Ann", 4, 17), (3, "Bob", 4, 17), (4, "Dan", 1, 1))

    assert (await world.member("Sue").slash("standings")).text.splitlines()[1:] == [
        "#1 Ann · 4 sets, 17 rounds",
        "#1 Bob · 4 sets, 17 rounds",
        "#3 Cat · 3 sets, 30 rounds",
        "#4 Dan · 1 set, 1 round",
    ]


async def test_hundreds_of_long_names_come_in_pages_with_the_askers_place(world):
    sue, tom = world.member("Sue"), world.member("Tom")
    record(world, (sue.id, "Sue", 0, 1), *((n, f"{'_' * 29}{n:03}", n, n) for n in range(1, 301)))
    page = await sue.slash("standings")
    assert (await tom.click(page, "Next page")).private and "Page 1 of" in page.text

    ranks = []
    while True:
        assert "#301 Sue" in page.text and "Your" not in page.text
        ranks += map(int, re.findall(r"^#(\d+)", page.text, re.M))
        if "Next page" not in page.enabled:
            break
        await sue.click(page, "Next page")
    assert ranks == list(range(1, 302))


async def test_a_new_season_starts_afresh_and_keeps_the_old(world):
    ann, *_ = players = await dealt_table(world)
    await play_out(players)
    first = (await ann.slash("standings")).text.partition("\n")[2]

    manager = world.member("Max", manage_guild=True)
    await manager.click(await manager.slash("server new-season"), "Confirm")
    await world.restart()

    assert "Nobody has played yet" in (await ann.slash("standings")).text
    assert (await ann.slash("standings", scope="all-time")).text.endswith(first)
    assert (await ann.slash("standings", season=1)).text.endswith(first)
    stats = (await players[1].slash("stats", player=ann)).text
    assert re.search(
        r"Ann\nSeason 2 · Nothing played yet.\nAll time · #\d · \d of 1 set won · \d round", stats
    )


async def test_servers_never_see_each_others_data(world):
    ann, *_ = players = await dealt_table(world)
    await play_cards(players, 6)
    elsewhere = world.env.create_guild("Other club")
    channel = elsewhere.create_text_channel("cards")
    visitor = type(ann)(world, elsewhere.add_member(ann.actor.user))

    standings = await visitor.slash("standings", channel)
    assert "Nobody has played yet" in standings.text
    assert not (await visitor.press(standings, ann.panel.id_of("Refresh"))).cards
    assert "You have a seat" in (await visitor.slash("table start", channel)).text


@pytest.mark.parametrize("command", ["server sheet", "server new-season", "tournament create"])
async def test_permissions_hold_when_a_server_shows_a_command_to_everyone(world, command):
    for registered in world.env.backend.commands[None].values():
        registered["default_member_permissions"] = None

    assert "You lack the permission" in (await world.member("Ann").slash(command)).text
    assert not world.rows("SELECT * FROM servers")
