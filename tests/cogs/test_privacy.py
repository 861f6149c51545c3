from bot.storage.servers import KEPT_DAYS
from tests.playing import dealt_table, play_cards, play_out, silent_round, silent_tournament

DAY = 86400


def stored_bytes(world):
    database = world.settings.database
    return b"".join(path.read_bytes() for path in database.parent.glob(f"{database.name}*"))


async def forget(player):
    await player.click(await player.slash("forget-me"), "Confirm")


async def test_forgetting_asks_first(world):
    ann, *_ = players = await dealt_table(world)
    await play_cards(players, 3)
    await ann.click(await ann.slash("forget-me"), "Cancel")
    assert "Ann" in (await ann.slash("standings")).text


async def test_a_forgotten_player_is_gone_from_the_file_and_the_others_are_whole(world):
    ann, bob, cat = players = await dealt_table(world)
    await play_out(players)
    await ann.click(world.find("Play again"), "Play again")
    await play_cards(players, 4)
    others = world.rows("SELECT * FROM totals WHERE user_id != ?", ann.id)
    assert b"Ann" in stored_bytes(world)

    await forget(ann)

    assert world.rows("SELECT * FROM totals") == others
    for trace in (b"Ann", str(ann.id).encode(), ann.id.to_bytes(8) + b"A"):
        assert trace not in stored_bytes(world)
    assert not world.rows("SELECT * FROM appearances WHERE user_id = ?", ann.id)
    await play_out([bob, cat])
    assert "Former player" in world.messages()[-1].text
    assert "Ann" not in (await bob.slash("standings")).text


async def test_a_forgotten_player_is_gone_from_a_tournaments_report(world):
    world.allow_slow_work()
    trainer, _, (group, _) = await silent_tournament(world)
    gone, stays, _ = group
    await silent_round(group, stays)
    await trainer.click(await trainer.slash("tournament stop"), "Confirm")
    assert gone.name in world.files(await trainer.slash("tournament report", names=True))

    await forget(gone)

    report = world.files(await trainer.slash("tournament report", names=True))
    assert (
        stays.name in report and f">{gone.name}<" not in report and f",{gone.name}," not in report
    )
    assert str(gone.id).encode() not in stored_bytes(world)


async def test_a_servers_data_goes_some_time_after_the_bot_is_removed(world):
    await play_out(await dealt_table(world))
    world.env.backend.remove_guild(world.guild.id)
    await world.wait((KEPT_DAYS - 1) * DAY)
    assert world.rows("SELECT * FROM totals")

    await world.wait(2 * DAY)

    for table in ("servers", "games", "tables", "facts", "totals", "appearances", "rooms"):
        assert not world.rows(f"SELECT * FROM {table}")


async def test_forgetting_makes_no_call_for_a_finished_game(world):
    ann, *_ = players = await dealt_table(world)
    await play_out(players)
    before, calls = world.text(), len(world.env.http_requests)

    await forget(ann)

    assert all("/interactions/" in call.path for call in world.env.http_requests[calls:])
    assert world.text() == before and not world.rows("SELECT 1 FROM games WHERE status = 'open'")
