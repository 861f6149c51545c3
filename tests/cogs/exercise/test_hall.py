"""The silent games are played in one read-only channel."""

import discord
import pytest

from bot.platform import permissions
from tests.playing import (
    in_threads,
    move_on,
    open_exercise,
    pinged,
    play_card,
    play_out,
    silenced,
    silent_round,
    silent_tournament,
    tables,
    to_play,
)
from tests.world import CARD_LABELS

SHORT_TURNS = pytest.mark.settings(turn_seconds=30)


def summonses(world):
    return [message for message in world.messages(world.hall) if message.labels == ["Show hand"]]


def global_calls(world, since=0):
    calls = world.env.http_requests[since:]
    return [c for c in calls if not c.path.startswith(("/webhooks", "/interactions"))]


async def test_the_hall_is_seen_by_those_who_see_the_lobby_and_no_role_can_speak_in_it(world):
    course = world.guild.create_role("Course")
    await world.set_overwrites(world.channel, world.guild, view_channel=False)
    await world.set_overwrites(world.channel, course, view_channel=True, send_messages=True)
    await world.set_overwrites(world.channel, world.bot.user, view_channel=True)
    world.roles = [course]
    trainer, players = await open_exercise(world)
    world.roles = []

    await trainer.slash("tournament next")

    assert all(silenced(player, world.hall) for player in players)
    assert not world.member("Outsider").sees(world.hall)
    assert trainer.may(world.hall, "send_messages")


async def test_whoever_can_still_type_there_is_warned_on_their_own_panel(world):
    trainer, players = await open_exercise(world)
    root = world.member("Root", administrator=True)
    await root.click(world.find("Join"), "Join")
    for _ in range(2):
        await trainer.slash("tournament next")

    assert "the whole room would read it" in (await root.show_hand(world.hall)).text
    assert "⚠️" not in (await players[0].show_hand()).text


async def test_a_table_is_brought_in_by_one_mention_and_nothing_waits_for_the_other_calls(world):
    trainer, players = await open_exercise(world)
    world.fail("PUT", "*/thread-members/*", 503)
    await trainer.slash("tournament next")

    assert [len(world.messages(thread)) for thread in world.threads] == [1, 1]
    assert [len(pinged(world, thread)) for thread in world.threads] == [3, 3]
    assert all(table.visible for table in world.state.tables)

    world.mend()
    await world.wait(40)
    assert [len(group) for group in in_threads(world, players)] == [3, 3]


async def test_the_trainer_is_told_who_could_not_be_let_into_a_thread(world):
    trainer, (ann, *others) = await open_exercise(world)
    world.fail("PUT", f"*/thread-members/{ann.id}", 403, 50001)
    await trainer.slash("tournament next")

    assert "out of their thread: Ann." in trainer.panel.text
    assert sum(map(len, in_threads(world, others))) == 5


async def test_everyone_is_mentioned_in_as_few_messages_as_can_be_above_the_board(world):
    world.allow_slow_work()
    trainer, players = await open_exercise(world, 100, minutes=5)
    for _ in range(2):
        await trainer.slash("tournament next")

    first, second, board = world.messages(world.hall)
    assert len(first.text) + len(f" <@{players[0].id}>") > 2000 >= len(first.text)
    assert len(first.stored.mention_user_ids) + len(second.stored.mention_user_ids) == 100
    assert "Game 1 of 2" in board.text and board.labels[0] == "Show hand" and not world.threads


@SHORT_TURNS
@pytest.mark.parametrize("missing", [0, 1])
async def test_game_one_waits_for_everyone_or_for_a_minute(world, missing):
    trainer, players = await open_exercise(world, minutes=2)
    for _ in range(2):
        await trainer.slash("tournament next")
    await world.wait(20)
    for player in players[missing:]:
        await player.show_hand()

    assert ("The bell rings" in world.board(world.hall).text) == (not missing)
    assert ("Pressed Show hand: 5 of 6" in trainer.panel.text) == bool(missing)
    await world.wait(31)
    assert sum(len(table.plays) for table in world.state.tables) == 2 - missing
    await world.wait(120 - 31 + 40 * missing - 1)
    assert "Game 1 of 2" in trainer.panel.text
    await world.wait(2)
    assert "Game 2 of 2" in trainer.panel.text


async def test_at_the_bell_each_panel_follows_its_player_for_one_call_in_all(world):
    _, players, home = await silent_tournament(world, 12, minutes=1)
    for group in home:
        await silent_round(group, group[0])
    await world.wait(31)
    panels, before = [player.panel.id for player in players], len(world.env.http_requests)

    await world.wait(30)

    assert [call.method for call in global_calls(world, before)] == ["PATCH"]
    assert [player.panel.id for player in players] == panels
    assert all(len(player.panel.cards) == 7 for player in players)
    assert "you won 0 sets, 1 round.\nYou move from table 1 to table 2." in home[0][0].panel.text
    assert sum("You stay at table" in player.panel.text for player in players) == 6
    await silent_round(tables(players)[1])
    assert "last game" not in home[0][0].panel.text


async def test_the_survey_comes_in_the_same_panel_and_then_says_to_talk(world):
    trainer, (ann, *_), _ = await silent_tournament(world, games=1)
    panel = ann.panel
    await trainer.slash("tournament next")

    for label in ("Answer the survey", "Calm", "Something else", "I gave way", "Skip"):
        assert (await ann.click(panel, label)).id == panel.id
    assert "Thank you. Please stay silent" in panel.text
    await trainer.press_next()
    assert (
        f"You may talk again. Thank you for playing.\nWe go on in <#{world.channel.id}>"
        in panel.text
    )


async def test_nothing_public_shows_a_card_a_dispute_or_who_plays_where(world):
    _, players, (group, _) = await silent_tournament(world)
    before = len(world.env.http_requests)
    await play_out(group)
    await group[0].click(group[0].panel, "Take the pile")
    await group[1].click(group[1].panel, "Object")
    assert not global_calls(world, before)

    await group[2].click(await group[2].click(world.board(world.hall), "Leave"), "Confirm")
    public = " ".join(message.everything for message in world.messages(world.hall))
    assert not any(word in public for word in (*CARD_LABELS, *(p.name for p in players)))


@SHORT_TURNS
async def test_whoever_misses_a_turn_is_mentioned_in_one_message_that_is_tidied_away(world):
    _, _, groups = await silent_tournament(world)
    first, second = map(to_play, groups)
    await world.wait(31)

    (summons,) = summonses(world)
    assert f"<@{first.id}>" in summons.text and f"<@{second.id}>" in summons.text
    await first.click(summons, "Show hand")
    assert summonses(world)
    await second.click(second.panel, "Refresh")
    assert not summonses(world)


@SHORT_TURNS
async def test_a_mention_that_nobody_answers_is_deleted(world):
    await silent_tournament(world)
    for _ in range(20):
        await world.wait(30)
        assert len(summonses(world)) <= 1
    assert not summonses(world)


async def test_after_a_restart_everyone_is_mentioned_once_and_the_old_mention_is_deleted(world):
    _, players, _ = await silent_tournament(world)
    for _ in range(2):
        await world.restart()
    (summons,) = summonses(world)
    assert set(summons.stored.mention_user_ids) == {player.id for player in players}

    for player in players:
        await player.click(summons, "Show hand")
    assert not summonses(world)


async def test_players_whose_panels_expired_in_a_long_pause_are_mentioned_when_it_ends(world):
    trainer, players, _ = await silent_tournament(world)
    await trainer.click(await trainer.open_more(), "Pause")
    await world.wait(20 * 60)
    assert not summonses(world)

    await trainer.click(await trainer.click(trainer.panel, "Refresh"), "Resume")
    assert len(summonses(world)[0].stored.mention_user_ids) == len(players)


@SHORT_TURNS
async def test_no_turn_runs_out_for_a_player_whose_mention_is_delayed(world):
    await silent_tournament(world)
    world.fail("POST", "/channels/*/messages", 503)
    await world.restart()
    await world.wait(200)
    assert not world.rows("SELECT * FROM facts WHERE kind = 'CardPlayed'")


async def test_a_call_pings_the_trainer_each_time_where_no_player_sees_it(world):
    trainer, players, _ = await silent_tournament(world)
    ann = players[0]
    for _ in range(2):
        assert "has been called" in (await ann.click(ann.panel, "Call the trainer")).text

    (thread,) = world.threads
    calls = world.messages(thread)
    assert [call.stored.mention_user_ids for call in calls] == [[trainer.id]] * 2
    assert f"Ann calls the trainer, from table {ann.table}" in calls[0].text
    assert trainer.sees(thread) and not any(player.sees(thread) for player in players)
    assert not any("🙋" in player.panel.text for player in players[1:])
    assert trainer.id not in pinged(world, world.hall) | pinged(world, world.channel)


async def test_without_a_thread_for_it_a_call_names_no_caller(world):
    trainer, (ann, *_), _ = await silent_tournament(world)
    world.fail("POST", "/channels/*/threads", 400, 160006)
    await ann.click(ann.panel, "Call the trainer")

    assert world.messages()[-1].text == f"<@{trainer.id}> Please look at your panel."


async def test_a_trainers_message_reaches_every_panel_and_outlasts_the_bell(world):
    trainer, players, _ = await silent_tournament(world)
    await trainer.click(await trainer.open_more(), "Message every table")
    await trainer.fill_in("Hush @everyone, see https://example.org/a_b_c?d=1. *Now*")
    await trainer.slash("tournament next")

    said = "Hush @\u200beveryone, see <https://example.org/a_b_c?d=1>. \\*Now\\*"
    assert all(
        said in message.text for message in (world.board(world.hall), *(p.panel for p in players))
    )
    await world.wait(301)
    assert "Hush" not in players[0].panel.text


@pytest.mark.parametrize("refused", [False, True], ids=["lacking", "refused"])
async def test_where_it_cannot_be_read_only_the_trainer_is_told_the_risk(world, refused):
    trainer, players = await open_exercise(world)
    held = discord.Permissions(permissions.ALL_NEEDED.value)
    held.add_reactions = refused
    await world.bot_holds(held)
    if refused:
        world.fail("POST", "/guilds/*/channels", 403, 50013, times=1)
        world.fail("PUT", "*/permissions/*", 403, 50013)
    await trainer.slash("tournament next")
    group, _ = await move_on(world, trainer, players)

    assert "one typed remark there would reach every player" in trainer.panel.text
    assert "the whole room would read it" in group[0].panel.text
    assert len(await play_out(group)) == 3

    world.mend()
    await world.bot_holds(permissions.ALL_NEEDED | discord.Permissions(speak=True))
    assert silenced(group[0], world.hall) and "ask them not to type" not in trainer.panel.text


async def test_the_invited_permissions_are_enough_and_touch_no_other_channel(world):
    trainer, players = await open_exercise(world)
    await world.bot_holds(permissions.ALL_NEEDED)
    await trainer.slash("tournament next")
    group, _ = await move_on(world, trainer, players)

    assert silenced(group[0], world.hall) and "⚠️" not in trainer.panel.text
    assert not world.calls("PATCH", str(world.channel.id))


@pytest.mark.parametrize(("code", "fix_hint"), [(60003, "two-factor"), (30013, "delete one")])
async def test_a_refused_hall_is_on_the_panel_and_is_made_once_it_may_be(world, code, fix_hint):
    trainer, _ = await open_exercise(world)
    world.fail("POST", "/guilds/*/channels", 403, code)
    await trainer.slash("tournament next")
    assert fix_hint in trainer.panel.text

    world.mend()
    await world.wait(59)
    assert len(world.threads) == 2 and "⚠️" not in trainer.panel.text


async def test_a_moderators_overwrite_stays_when_a_trainer_is_added(world):
    trainer, *_ = await silent_tournament(world)
    muted, helper = world.member("Mu"), world.member("Hal")
    await world.set_overwrites(world.hall, muted, view_channel=False)

    question = await trainer.click(
        await trainer.choose(await trainer.open_more(), helper), "Make co-trainer"
    )
    await trainer.click(question, "Confirm")

    assert helper.may(world.hall, "send_messages") and not muted.sees(world.hall)


async def test_a_deleted_hall_is_made_again_and_the_bell_waits_for_its_players(world):
    trainer, players, (group, _) = await silent_tournament(world, minutes=2)
    await play_card(group)
    hands = [player.panel.cards for player in players]
    await world.wait(100)

    await world.delete(world.hall)
    await world.wait(50)

    assert "made again" in trainer.panel.text and silenced(group[0], world.hall)
    assert pinged(world, world.hall) == {player.id for player in players}
    assert [(await player.show_hand()).cards for player in players] == hands
    await world.wait(19)
    assert "Game 1 of 2" in trainer.panel.text
    await world.wait(2)
    assert "Game 2 of 2" in trainer.panel.text


async def test_a_deleted_practice_thread_is_made_again(world):
    trainer, players = await open_exercise(world)
    group, _ = await move_on(world, trainer, players)
    hands = [player.panel.cards for player in group]

    await world.delete(group[0].thread)

    assert "made again" in trainer.panel.text
    assert pinged(world, group[0].thread) == {player.id for player in group}
    assert [(await player.show_hand()).cards for player in group] == hands


async def test_a_deleted_board_comes_back_without_pinging_everyone_again(world):
    trainer, *_ = await silent_tournament(world)
    await world.delete(world.board(world.hall))
    await trainer.slash("tournament next")

    assert len(world.messages(world.hall)) == 2 and "Game 2" in world.board(world.hall).text
