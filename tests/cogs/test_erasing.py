"""What the bot says it has erased is in none of its files, and a restore does not bring it back."""

import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.matches.forgetting import forget as forget_in
from bot.storage import database as storage
from bot.storage import files
from bot.storage.servers import KEPT_DAYS
from tests import card_nights as open_play
from tests.bot.storage import mishaps
from tests.playing import (
    dealt_table,
    open_exercise,
    open_table,
    play_cards,
    play_out,
    silent_round,
    silent_tournament,
)
from tests.released.cast import cast

DAY = 86400
RELEASED = Path(__file__).parents[1] / "released"


def traces(world, user, name=None):
    """Return the forms in which the database's files hold a person's or a server's ID or name."""
    parts = files.parts_of(world.settings.database)
    stored = b"".join(part.read_bytes() for part in parts if part.exists())
    forms = [str(user).encode(), user.to_bytes(8), *([name.encode()] if name else [])]
    return [form for form in forms if form in stored]


def kwikslag(world, *arguments):
    environment = {"KWIKSLAG_DATABASE": str(world.settings.database)}
    result = CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


async def restore(world, name="monday.db"):
    await world.stop()
    return kwikslag(world, "restore", name)


async def forget(player):
    return await player.click(await player.slash("forget-me"), "Confirm")


async def in_a_lobby(world):
    return (await open_table(world))[1]


async def in_mid_game(world):
    await play_cards(players := await dealt_table(world), 4)
    return players[0]


async def after_a_game(world):
    await play_out(players := await dealt_table(world))
    return players[0]


async def having_only_read_the_rules(world):
    await (reader := world.member("Ann")).slash("rules")
    return reader


async def waiting_for_a_card_night(world):
    return (await open_play.open_lobby(world))[1][0]


async def hosting_a_card_night(world):
    return (await open_play.begun(world))[0]


async def after_a_card_night(world):
    _, players = await open_play.begun(world, games=1)
    await open_play.play_game(players, 1)
    return players[0]


async def in_a_practice_thread(world):
    trainer, players = await open_exercise(world)
    await trainer.slash("tournament next")
    return players[0]


async def in_the_silence(world):
    _, _, (group, _) = await silent_tournament(world)
    await silent_round(group)
    return group[0]


async def training(world):
    return (await silent_tournament(world))[0]


async def in_a_solo(world):
    await (player := world.member("Ann", manage_events=True)).slash("tournament solo")
    return player


async def hosting_a_table(world):
    return (await open_table(world))[0]


async def having_left_a_game(world):
    ann = await in_mid_game(world)
    if "Confirm" in (answer := await ann.slash("table leave")).labels:
        await ann.click(answer, "Confirm")
    return ann


async def in_a_stopped_exercise(world):
    trainer, players, _ = await silent_tournament(world)
    await trainer.click(await trainer.slash("tournament stop"), "Confirm")
    return players[0]


SITUATIONS = [
    hosting_a_table,
    having_left_a_game,
    in_a_stopped_exercise,
    in_a_lobby,
    in_mid_game,
    after_a_game,
    having_only_read_the_rules,
    waiting_for_a_card_night,
    hosting_a_card_night,
    after_a_card_night,
    in_a_practice_thread,
    in_the_silence,
    training,
    in_a_solo,
]


@pytest.mark.parametrize("situation", SITUATIONS)
async def test_a_person_is_gone_from_the_file_and_stays_gone_after_a_restore(world, situation):
    person = await situation(world)
    person.rename("Zebedee")
    await person.slash("help")
    kwikslag(world, "backup", "monday.db")
    assert traces(world, person.id)

    await forget(person)
    assert not traces(world, person.id, person.name)
    totals = world.rows("SELECT * FROM totals")

    assert "Erased 1 person(s) and 0 server(s) again" in await restore(world)
    assert not traces(world, person.id, person.name)
    assert world.rows("SELECT * FROM totals") == totals

    calls = len(world.env.http_requests)
    await world.restart()
    await world.wait(700)
    assert not traces(world, person.id, person.name)
    assert str(person.id) not in str([call.json for call in world.env.http_requests[calls:]])


async def test_repeating_an_erasure_does_not_hide_the_long_break_since_the_backup(world):
    ann = await in_mid_game(world)
    kwikslag(world, "backup", "monday.db")
    await forget(ann)
    await world.stop()
    await world.wait(DAY)
    await restore(world)

    await world.restart()

    assert not list(world.bot.manager.in_progress(world.guild.id))


async def test_someone_erased_stays_out_of_a_room_that_is_saved_before_they_have_left_it(world):
    trainer, (ann, bob, *_) = await open_exercise(world)
    await trainer.slash("tournament next")
    world.fail("DELETE", "/channels/*/thread-members/*", 503)
    await forget(ann)
    [match] = world.bot.manager.live()
    await world.bot.manager.store.save_rooms(match, *match.rooms)
    assert not traces(world, ann.id) and traces(world, bob.id)

    world.mend()
    await world.wait(60)

    assert not any(ann.sees(thread) for thread in world.threads)


async def test_news_that_waits_does_not_mention_someone_who_is_erased(world):
    trainer, _ = await open_exercise(world)
    helper = world.member("Hugo")
    world.fail("POST", "/channels/*/messages", 503)
    question = await trainer.click(
        await trainer.choose(await trainer.open_more(), helper), "Make co-trainer"
    )
    await trainer.click(question, "Confirm")
    assert world.rows("SELECT 1 FROM outbox WHERE instr(data, ?)", str(helper.id))

    await forget(helper)
    assert not traces(world, helper.id)

    world.mend()
    await world.wait(120)
    assert str(helper.id) not in world.text()


async def test_old_copies_of_rows_do_not_stay_in_the_files_unused_space(world):
    chance = random.Random(1)
    ann = await after_a_game(world)
    others = [chance.getrandbits(60) for _ in range(300)]
    with closing(sqlite3.connect(world.settings.database)) as connection, connection:
        # As an SQLite without `secure_delete` left them in a migration.
        connection.execute("PRAGMA secure_delete = OFF")
        connection.execute("CREATE TABLE old (user)")
        connection.executemany("INSERT INTO old VALUES (?)", [(u,) for u in [ann.id, *others] * 40])
        connection.execute("DROP TABLE old")

    await forget(ann)

    assert not traces(world, ann.id)


async def test_a_large_file_is_rewritten_at_the_next_start(world, monkeypatch):
    monkeypatch.setattr(storage, "REWRITTEN_LIVE_BYTES", 0)
    await forget(await after_a_game(world))
    assert world.rows("SELECT rewrite_due FROM host") == [(1,)]

    await world.restart()

    assert world.rows("SELECT rewrite_due, freelist_count FROM host, pragma_freelist_count") == [
        (0, 0)
    ]


@pytest.mark.parametrize("restarted", [False, True])
async def test_an_erasure_during_a_backup_is_finished_when_the_backup_is(world, restarted):
    ann = await after_a_game(world)
    with closing(sqlite3.connect(world.settings.database)) as backup:
        backup.executescript("BEGIN; SELECT * FROM totals;")
        answer = await forget(ann)
        await world.wait(storage.SCRUB_RETRY_SECONDS)
        assert "Earlier backups hold them" in answer.text
        if restarted:
            await world.restart()

    await world.wait(storage.SCRUB_RETRY_SECONDS)

    assert not traces(world, ann.id, "Ann")


async def test_what_someone_scored_after_their_erasure_survives_a_restore(world):
    await play_out(players := await dealt_table(world))
    kwikslag(world, "backup", "monday.db")
    await forget(players[0])
    await players[0].slash("table start", sets=1, computers=2)
    await players[0].click(world.find("Deal"), "Deal")
    await play_out(players[:1])
    kwikslag(world, "backup", "tuesday.db")

    for backup, lines in (("tuesday.db", 2), ("monday.db", 0), ("tuesday.db", 2)):
        await restore(world, backup)
        assert len(world.rows("SELECT 1 FROM totals WHERE user_id = ?", players[0].id)) == lines


async def test_an_erasure_is_repeated_in_every_later_restore(world):
    ann = await after_a_game(world)
    kwikslag(world, "backup", "monday.db")
    await forget(ann)
    for _ in range(2):
        await restore(world)
        assert not traces(world, ann.id, "Ann")


async def test_an_erasure_is_repeated_in_a_backup_of_an_earlier_format(world):
    shutil.copy(RELEASED / "format-1.sqlite", "monday.db")
    await restore(world)
    await world.restart()
    [(user, name)] = world.rows("SELECT user_id, name FROM totals ORDER BY user_id LIMIT 1")
    with world.env.time_context():
        await forget_in(world.bot.manager, user)

    said = await restore(world)

    assert "Erased 1 person(s)" in said and "kept no record of erasures" in said
    assert "migrated to this release" in said
    assert not traces(world, user, f'"{name}"')


@pytest.mark.parametrize("version", [1, 5])
async def test_everyone_in_a_released_database_can_be_erased(world, version):
    # Or the simulator would give their IDs to new channels.
    cast(world)
    shutil.copy(RELEASED / f"format-{version}.sqlite", "monday.db")
    await restore(world)
    await world.restart()
    people = [user for (user,) in world.rows("SELECT DISTINCT user_id FROM appearances")]

    with world.env.time_context():
        for user in people:
            await forget_in(world.bot.manager, user)

    assert len(people) == 10 and not any(traces(world, user) for user in people)


def from_the_last_release(path):
    shutil.copy(RELEASED / "format-5.sqlite", path)


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (Path.unlink, "there was no database to replace"),
        (mishaps.cut_short, "the replaced database is damaged"),
        (from_the_last_release, "the replaced database has no record of them"),
    ],
)
async def test_a_restore_says_when_it_cannot_repeat_erasures(world, mishap, cause):
    kwikslag(world, "backup", "monday.db")
    await world.stop()
    mishap(world.settings.database)
    said = await restore(world)
    assert f"cannot be repeated, because {cause}" in said
    assert said.count("/forget-me") == 1 and "migrated" not in said


async def test_an_erased_server_is_gone_from_the_file_and_stays_gone(world):
    ann = await after_a_card_night(world)
    kwikslag(world, "backup", "monday.db")
    world.env.backend.remove_guild(world.guild.id)
    await world.wait((KEPT_DAYS + 1) * DAY)
    assert not traces(world, world.guild.id) + traces(world, ann.id, "Ann")

    assert "Erased 0 person(s) and 1 server(s) again" in await restore(world)

    assert not traces(world, world.guild.id) + traces(world, ann.id, "Ann")


async def test_a_restore_does_not_give_a_server_that_left_its_days_anew(world):
    await after_a_game(world)
    kwikslag(world, "backup", "monday.db")
    world.env.backend.remove_guild(world.guild.id)
    await world.wait((KEPT_DAYS - 2) * DAY)
    await restore(world)
    await world.restart()
    assert world.rows("SELECT 1 FROM servers")

    await world.wait(3 * DAY)

    assert not world.rows("SELECT 1 FROM servers")


@pytest.mark.parametrize(("shards", "everywhere"), [(None, True), ([0, 1], True), ([0], False)])
async def test_forget_me_promises_only_what_this_process_can_do(world, shards, everywhere):
    world.settings.shard_count, world.settings.shard_ids = 2, shards
    ann = world.member("Ann")
    question = await ann.slash("forget-me")
    assert ("in every server" in question.text) == everywhere

    answer = await ann.click(question, "Confirm")

    assert ("use `/forget-me` in each one" in answer.text) != everywhere
