"""A trainer puts people at tables before the learning."""

from tests.playing import in_threads, open_exercise


async def put(trainer, number, *people):
    page = await trainer.press(trainer.panel, trainer.seating.removesuffix("1") + str(number))
    return await trainer.choose(page, *people)


async def lobby(world, count, **options):
    trainer, players = await open_exercise(world, count, **options)
    trainer.seating = (await trainer.open_more()).id_of("Seating")
    return trainer, players


async def test_chosen_people_learn_at_their_table_and_the_rest_are_spread(world):
    tess, players = await lobby(world, 12)
    ann, bob, cat, dan, *_ = players
    await put(tess, 1, ann, bob, cat)
    await put(tess, 3, bob)
    await tess.click(tess.panel, "Back")
    await tess.click(await tess.choose(await tess.open_more(), dan), "Move to a table")
    await tess.fill_in(" 3 ")
    page = await tess.click(await tess.open_more(), "Seating")
    assert "Table 1 · Ann, Cat\nTable 2 · –\nTable 3 · Bob, Dan" in page.text
    assert "there are 3 tables" in page.text

    await world.restart()
    await tess.slash("tournament next")

    first, _, third = groups = in_threads(world, players)
    assert {ann, cat} < set(first) and {bob, dan} < set(third)
    assert [len(group) for group in groups] == [4, 4, 4]


async def test_a_whole_room_is_matched_whatever_the_table_size(world):
    tess, players = await lobby(world, 11, table_size=3)
    late = world.member("Lou")
    room = [players[:6], [*players[6:], late]]
    for number, people in enumerate(room, 1):
        await put(tess, number, *people)
    assert "Lou" in world.find("Join").text

    await tess.slash("tournament next")

    assert in_threads(world, [*players, late]) == room


async def test_a_seating_that_leaves_a_table_short_is_said_so_and_does_not_start(world):
    tess, (ann, *_) = await lobby(world, 8)
    assert "needs 9 in all" in (await put(tess, 3, ann)).text
    assert "fewer than three" in (await tess.click(tess.panel, "Back")).text
    assert "fewer than three" in (await tess.slash("tournament next")).text and not world.halls

    await tess.click(await tess.open_more(), "Seating")
    for label in ("Next table", "Next table", "Clear table 3"):
        await tess.click(tess.panel, label)
    await tess.slash("tournament next")
    assert len(world.threads) == 2


async def test_a_pick_that_cannot_be_seated_changes_nothing_and_gets_a_new_menu(world):
    tess, players = await lobby(world, 8)
    busy = world.member("Bea")
    await busy.slash("table start", world.guild.create_text_channel("other"))
    await put(tess, 1, *players[:5])
    menus = set()

    for picked, why in (
        (players[5:], "at most six"),
        ([tess], "trainer"),
        ([busy], "another game"),
    ):
        page = await put(tess, 1, players[5], *(p for p in picked if p is not players[5]))
        assert (
            why in page.text.splitlines()[0]
            and len(world.bot.manager.live()[0].state.chosen_tables) == 5
        )
        menus.add(page.id_with("put"))
    assert len(menus) == 3


async def test_once_the_learning_has_begun_the_page_is_gone_and_its_menu_refused(world):
    tess, _ = await lobby(world, 6)
    page = await tess.click(await tess.open_more(), "Seating")
    clear = page.id_of("Clear table 1")
    theo = world.member("Theo", manage_events=True)
    await theo.click(await theo.slash("tournament panel"), "Confirm")
    await theo.slash("tournament next")

    assert "Learning" in page.text
    assert "at this point" in (await tess.press(page, clear)).text
