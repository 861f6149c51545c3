from bot.platform.permissions import TO_PLAY
from tests.playing import dealt_table, open_table, play_out


async def test_those_who_find_the_table_full_share_one_in_a_thread(world):
    await open_table(world, 6, sets=2)
    late = [world.member(name) for name in ("Gus", "Hal", "Ivy")]
    lobby = world.find("Join")

    answers = await world.at_once(*((member, lobby, lobby.id_of("Join")) for member in late))

    (thread,) = world.threads
    assert all(f"<#{thread.id}>" in answer.text for answer in answers)
    for member in late:
        await member.click(world.find("Join", thread), "Join")
    await late[0].click(late[0].panel, "Deal")
    assert len(await play_out(late)) == 2 * 27 and "Result" in world.text(thread)


async def test_a_table_started_beside_one_in_play_gets_a_thread_which_is_used_again(world):
    ann, bob, _ = await dealt_table(world)
    gus = world.member("Gus")
    assert "already have a seat in another game" in (await bob.slash("table start")).text
    assert not world.threads

    for _ in range(2):
        assert "You host a new one" in (await gus.slash("table start", computers=2)).text
        (thread,) = world.threads
        assert "Seats: 3 of 6" in world.find("Join", thread).text
        await gus.slash("table leave")
    assert ann.panel.playable


async def test_where_no_thread_may_be_made_they_are_told_how(world):
    gus = world.member("Gus")
    await dealt_table(world)
    world.fail("POST", "/channels/*/threads", 400, 160006, times=1)
    refused = await gus.slash("table start")
    world.fail("POST", "/channels/*/threads", 503, times=1)
    failed = await gus.slash("table start")
    await world.bot_holds(TO_PLAY)

    lacking = await gus.slash("table start")

    assert all("in a thread that you make" in answer.text for answer in (refused, failed, lacking))
    assert "Create Public Threads" in lacking.text and not world.threads
