"""A table survives whatever people, moderators and Discord do to it."""

import re

import discord
import pytest

from bot.platform import permissions
from bot.wording.errors import SENTENCES, UNEXPECTED
from engine.computer import habits
from engine.errors import Reason
from engine.table import moves
from tests.playing import dealt_table, open_table, play_card, play_cards, play_out, to_play
from tests.world import plain

TURN = 600


def refused(answer, reason):
    return answer.private and answer.text.splitlines()[0] == plain(SENTENCES[reason])


def cards_played(world):
    return world.rows("SELECT count(*) FROM facts WHERE kind = 'CardPlayed'")[0][0]


def pings(world, player):
    return [m for m in world.messages() if player.id in m.stored.mention_user_ids]


def test_every_user_error_is_one_sentence():
    assert set(SENTENCES) == set(Reason)
    for sentence in SENTENCES.values():
        assert re.fullmatch(r"[^.!?]+\.", sentence)


async def test_user_errors_are_private_and_change_nothing(world):
    ann, bob = await open_table(world, 2)
    stranger, lobby = world.member("Sue"), world.find("Join")
    other_channel = world.guild.create_text_channel("other")
    before = world.rows("SELECT * FROM tables")

    assert refused(await ann.click(lobby, "Deal"), Reason.TOO_FEW)
    assert refused(await bob.click(lobby, "Add computer"), Reason.NOT_HOST)
    assert refused(await bob.slash("table stop"), Reason.NOT_HOST)
    assert refused(await stranger.click(lobby, "Deal"), Reason.NOT_YOUR_TABLE)
    assert refused(await stranger.click(lobby, "Leave"), Reason.NOT_YOUR_TABLE)
    assert refused(await stranger.slash("hand", other_channel), Reason.NOT_SEATED)
    assert refused(await stranger.slash("table start"), Reason.CHANNEL_TAKEN)
    assert refused(await bob.slash("table start", other_channel), Reason.SEATED_ELSEWHERE)
    assert world.rows("SELECT * FROM tables") == before


async def test_the_engine_checks_a_card_again(world):
    ann, bob, cat = players = await dealt_table(world)
    stranger = world.member("Sue")
    await play_card(players)
    off_suit = next(card for card in bob.panel.cards if card not in bob.panel.playable)
    bobs_card = bob.panel.id_of(bob.panel.playable[0])

    assert refused(await bob.press(bob.panel, bob.panel.id_of(off_suit)), Reason.MUST_FOLLOW)
    assert refused(
        await cat.press(cat.panel, cat.panel.id_of(cat.panel.cards[0])), Reason.NOT_YOUR_TURN
    )
    assert refused(await ann.press(ann.panel, bobs_card), Reason.NOT_YOUR_TURN)
    assert refused(await stranger.press(world.board(), bobs_card), Reason.NOT_YOUR_TABLE)
    assert refused(await stranger.show_hand(world.channel), Reason.NOT_YOUR_TABLE)
    assert cards_played(world) == 1


async def test_a_direct_message_is_refused(world):
    (help_command,) = (c for c in world.env.backend.commands[None].values() if c["name"] == "help")
    assert help_command["contexts"] == [0], "Discord offers it in servers only"
    help_command["contexts"], help_command["dm_permission"] = [0, 1], True

    result = await world.env.create_user("Ann").slash("help")

    assert result.ephemeral and result.response.content == SENTENCES[Reason.NOT_IN_SERVER]


@pytest.mark.parametrize(
    "custom_id",
    [
        "",
        "k1",
        "k0:hand:1",
        "k1:nope:1",
        "k1:play:1",
        "k1:play:1:0:1:7♥",
        "k1:deal:1:2",
        "k1:hand:x",
        "k1:hand:" + "9" * 30,
    ],
)
async def test_a_malformed_button_is_refused(world, custom_id):
    ann, *_ = await dealt_table(world)
    match = world.board().id_of("Show hand").split(":")[2]
    custom_id = re.sub(r"^(\w+:\w+):1\b", rf"\g<1>:{match}", custom_id)
    assert refused(await ann.press(world.board(), custom_id), Reason.UNKNOWN_BUTTON)


async def test_an_unexpected_error_is_logged_and_answered_without_detail(
    world, errors, monkeypatch
):
    ann, *_ = await dealt_table(world)
    hand = ann.panel.cards
    with monkeypatch.context() as patch:
        patch.setattr(moves, "playable", lambda hand, played: 1 / 0)
        answer = await ann.click(ann.panel, hand[0])

    assert answer.private and answer.text == UNEXPECTED
    (logged,) = errors
    assert str(world.guild.id) in logged and not any(card in logged for card in hand)
    errors.clear()
    assert (await ann.click(ann.panel, hand[0])).cards == hand[1:]


@pytest.mark.settings(pace_seconds=0.01)
async def test_a_flood_of_clicks_is_refused_for_that_player_only(world):
    ann, bob, _ = await dealt_table(world)
    await world.wait(1)

    flood = [(ann, world.board(), world.board().id_of("Show hand"))] * 40
    *answers, bobs = await world.at_once(*flood, (bob, bob.panel, bob.panel.id_of("Refresh")))

    assert sum(refused(answer, Reason.TOO_FAST) for answer in answers) == 15
    assert bobs.cards
    await world.wait(1)
    assert (await ann.slash("hand")).cards


async def test_a_server_holds_fifty_tables(world):
    for number in range(51):
        channel = world.guild.create_text_channel(f"c{number}")
        answer = await world.member(f"P{number}").slash("table start", channel)
        assert refused(answer, Reason.TOO_MANY_TABLES) == (number == 50)


async def test_a_double_click_plays_one_card_even_for_the_player_who_opens_next(world):
    players = await dealt_table(world)
    reopened = False
    for played in range(1, 27):
        player = to_play(players)
        first, last = (player.panel.id_of(player.panel.playable[i]) for i in (0, -1))
        other_panel = await player.slash("hand")
        await world.at_once(*((player, other_panel, button) for button in (first, first, last)))
        assert cards_played(world) == played
        reopened |= to_play(players) is player
    assert reopened


async def test_deal_pressed_twice_with_a_join_in_between(world):
    ann, *_ = await open_table(world)
    late, lobby = world.member("Sue"), world.find("Deal")
    deal = (ann, lobby, lobby.id_of("Deal"))

    _, joined, again = await world.at_once(deal, (late, lobby, lobby.id_of("Join")), deal)

    assert "You host a new one" in joined.text and not again.private
    assert world.rows("SELECT count(*) FROM facts WHERE kind = 'Dealt'") == [(1,)]


async def test_two_people_reach_for_the_sixth_seat(world):
    await open_table(world, 5)
    lobby = world.find("Join")

    first, second = await world.at_once(
        *((world.member(n), lobby, lobby.id_of("Join")) for n in "XY")
    )

    assert "You have a seat" in first.text and "You host a new one" in second.text


async def test_two_people_start_a_table_at_once(world):
    answers = await world.commands_at_once("table start", *world.members(2))

    assert [refused(answer, Reason.CHANNEL_TAKEN) for answer in answers] == [False, True]
    assert len(world.messages()) == 1


async def test_a_click_that_loses_to_the_timer_plays_no_second_card(world):
    ann, *_ = await dealt_table(world)
    buttons = {card: ann.panel.id_of(card) for card in ann.panel.playable}
    await world.wait(TURN + 1)

    answer = await ann.press(ann.panel, buttons[ann.panel.cards[0]])

    assert refused(answer, Reason.STALE) and len(answer.cards) == 8
    assert cards_played(world) == 1


@pytest.mark.settings(turn_seconds=60)
async def test_an_idle_player_is_pinged_once_then_played_for_then_stood_in_for(world):
    ann, *others = await dealt_table(world)
    await world.wait(59)
    assert len(pings(world, ann)) == 1 and cards_played(world) == 0
    await world.wait(2)
    assert len(pings(world, ann)) == 1 and cards_played(world) == 1
    await play_out(others)
    assert "stand-in" not in world.text()

    await world.wait(61)
    assert "A stand-in plays for Ann." in world.board().text
    await play_cards(others, 4)
    assert len(pings(world, ann)) == 2

    await ann.click(ann.panel, "Refresh")
    await play_out(others)
    assert "stand-in" not in world.board().text and ann.panel.playable


async def test_what_a_stand_in_wins_is_in_nobodys_standings(world):
    ann, *others = await dealt_table(world)
    await ann.slash("table leave")
    assert "Ann left" in world.text()
    await play_out(others)

    assert "Ann wins round" in world.text()
    assert "Ann (stand-in) ·" in world.messages()[-1].text
    assert "nobody's standings" in (await ann.click(world.messages()[-1], "What counts?")).text
    assert "Ann · 0 sets, 0 rounds" in (await ann.slash("standings")).text


async def test_a_player_who_left_may_return_unless_removed_or_seated_elsewhere(world):
    ann, bob, cat, dan = await dealt_table(world, 4)
    for player in (ann, cat):
        await player.slash("table leave")
    await cat.slash("table start", world.guild.create_text_channel("other"))
    await world.member("Mod", manage_messages=True).slash("table remove", player=dan)

    assert (await ann.show_hand(world.channel)).cards
    assert refused(await cat.show_hand(world.channel), Reason.SEATED_ELSEWHERE)
    assert refused(await dan.show_hand(world.channel), Reason.REMOVED)
    closed = await bob.click(await bob.slash("table stop"), "Confirm")
    assert closed.text == "The table is closed.", "hosting passed on"


async def test_a_player_who_leaves_the_server_is_stood_in_for(world):
    ann, *others = await dealt_table(world)
    world.guild.remove_member(ann.actor)
    for _ in range(2):
        await world.wait(TURN + 1)
        for player in others:
            await player.slash("hand")
        await play_out(others)
    assert "the game" in world.text()


async def test_anyone_seated_may_deal_when_the_host_stays_away(world):
    _, bob, _ = await open_table(world)
    await world.wait(121)
    await bob.click(world.find("Deal"), "Deal")
    assert bob.panel.cards


async def test_a_lobby_that_is_never_dealt_closes(world):
    _, bob, _ = await open_table(world)
    await world.wait(15 * 60 + 1)

    assert "closed" in world.text()
    assert "You have a seat" in (await bob.slash("table start")).text


@pytest.mark.settings(turn_seconds=60)
async def test_stand_ins_stop_when_no_person_is_playing(world):
    ann, *_ = await dealt_table(world, sets=20)
    await world.wait(6 * 60 + 1)
    assert cards_played(world) == 6
    await world.wait(5 * 60)

    assert cards_played(world) == 6 and "nobody was playing" in world.text()
    assert "You have a seat" in (await ann.slash("table start")).text
    assert len(world.bot.manager.live()) == 1


@pytest.mark.settings(turn_seconds=0)
async def test_an_untimed_table_still_closes_in_the_end(world):
    await dealt_table(world)
    await world.wait(3500)
    assert cards_played(world) == 0 and "closed" not in world.text()
    await world.wait(101)
    assert "This table is closed" in world.text()


@pytest.mark.parametrize(("rounds", "sets"), [(4, 0), (5, 1)])
async def test_a_stopped_set_is_won_only_if_more_than_half_was_played(world, rounds, sets):
    players = await dealt_table(world)
    await play_cards(players, rounds * 3 + 1)
    moderator = world.member("Mod", manage_guild=True)
    await moderator.click(await moderator.slash("table stop"), "Confirm")

    totals = world.rows("SELECT sum(rounds), max(sets) FROM totals WHERE scope = 'all'")
    assert totals == [(rounds, sets)]
    assert not any(player.panel.cards for player in players)


@pytest.mark.parametrize("in_thread", [False, True])
async def test_deleting_the_channel_frees_the_players(world, in_thread):
    channel = await world.open_thread() if in_thread else world.guild.create_text_channel("gone")
    ann, *_ = await dealt_table(world, 3, channel)
    await world.delete(channel)

    assert not world.bot.manager.live()
    assert "You have a seat" in (await ann.slash("table start")).text


async def test_a_deleted_board_comes_back(world):
    players = await dealt_table(world)
    await world.delete(world.board())
    await play_card(players)
    assert "Waiting for Bob" in world.board().text


async def test_a_deleted_lobby_comes_back_for_whoever_finds_the_channel_taken(world):
    await open_table(world)
    await world.delete(world.find("Join"))
    await world.member("Sue").slash("table start")
    assert "Seats: 3 of 6" in world.find("Join").text


async def test_an_archived_thread_is_reopened(world):
    thread = await world.open_thread()
    players = await dealt_table(world, 3, thread)
    world.fail("PATCH", "/channels/*/messages/*", 400, 50083, times=1)
    await play_card(players)

    assert world.calls("PATCH", str(thread.id))[0].json["archived"] is False
    assert "Waiting for Bob" in world.board(thread).text


async def test_a_missing_permission_is_named(world):
    ann = world.member("Ann")
    await world.bot_holds(discord.Permissions(view_channel=True, send_messages=True))

    answer = await ann.slash("table start")

    assert answer.private and answer.text.endswith("permissions: Embed Links.")
    assert not world.bot.manager.live()


async def test_losing_a_permission_in_mid_game_traps_nobody(world):
    players = await dealt_table(world)
    await world.bot_holds(discord.Permissions.none())

    player, _ = await play_card(players)
    assert "View Channel, Send Messages" in player.panel.text
    await play_out(players)

    assert "The game is over" in player.panel.text
    await world.bot_holds(permissions.TO_PLAY)
    assert "Result" in world.text() and not world.bot.manager.live()


async def test_the_casual_permissions_are_enough(world):
    players = await open_table(world)
    await world.bot_holds(permissions.TO_PLAY)
    await players[0].click(world.find("Deal"), "Deal")
    await play_out(players)
    assert "the game" in world.messages()[-1].text


async def test_screens_catch_up_after_discord_fails(world):
    players = await dealt_table(world)
    world.fail("PATCH", "*", 503)
    await players[0].click(players[0].panel, players[0].panel.playable[0])
    assert not to_play(players)

    world.mend()
    await world.wait(60)
    assert to_play(players) is players[1] and "Waiting for Bob" in world.board().text


@pytest.mark.settings(turn_seconds=60)
async def test_nobody_loses_a_turn_that_they_could_not_see(world):
    ann, bob, _ = await dealt_table(world)
    world.fail("PATCH", "/webhooks/*", 503)
    await ann.click(ann.panel, ann.panel.playable[0])
    await world.wait(200)
    world.mend()
    await world.wait(60)

    assert cards_played(world) == 1 and bob.panel.playable


@pytest.mark.settings(turn_seconds=0)
async def test_a_panel_older_than_its_token_is_pinged_and_renewed(world):
    ann, bob, _ = players = await dealt_table(world)
    await world.wait(16 * 60)
    await play_card([ann])

    assert not bob.panel.playable
    await bob.click(pings(world, bob)[0], "Show hand")
    await play_card(players)
    assert cards_played(world) == 2


@pytest.mark.settings(turn_seconds=0)
async def test_a_board_is_replaced_before_it_is_an_hour_old(world):
    ann, *_ = await dealt_table(world)
    first = world.board()
    await world.wait(56 * 60)
    await play_card([ann])
    assert "moved to a newer message" in first.text and not first.labels
    assert world.board().id != first.id


async def test_a_restart_in_mid_round_loses_nothing(world):
    players = await dealt_table(world, sets=2)
    await play_cards(players, 27 + 4)
    before, standings = world.state, world.rows("SELECT * FROM totals")
    public = len(world.messages())

    await world.restart()

    assert (
        world.state.only_table.seats == before.only_table.seats
        and world.state.only_table.plays == before.only_table.plays
    )
    assert world.rows("SELECT * FROM totals") == standings
    assert len(world.messages()) == public + 1, "only a ping for the player whose turn it is"
    await play_card(players)
    for player in players:
        await player.click(player.panel, "Refresh")
    await play_out(players)
    assert world.rows("SELECT sum(rounds), max(sets_played) FROM totals WHERE scope = 'all'") == [
        (18, 2)
    ]


async def test_time_for_which_the_bot_was_down_is_given_back(world):
    await dealt_table(world)
    await world.wait(100)
    await world.restart(down_for=3000)

    await world.wait(TURN - 110)
    assert cards_played(world) == 0
    await world.wait(20)
    assert cards_played(world) == 1


async def test_news_that_went_out_just_before_a_crash_is_not_repeated(world):
    players = await dealt_table(world)
    world.fail("POST", "/channels/*/messages", 503)
    await play_out(players)
    waiting = world.rows("SELECT * FROM outbox")
    world.mend()
    await world.restart(down_for=3600)
    posted = world.text()
    assert len(waiting) == 2 and len(world.messages()) == 3

    for row in waiting:
        world.rows("INSERT INTO outbox VALUES (?, ?, ?, ?, ?)", *row)
    world.rows("UPDATE games SET status = 'open'")
    await world.restart()

    assert world.text() == posted and not world.rows("SELECT * FROM outbox")


async def test_a_button_of_a_finished_game_says_so(world):
    ann, *_ = players = await dealt_table(world)
    card = ann.panel.id_of(ann.panel.cards[0])
    await play_out(players)
    await ann.click(world.find("Play again"), "Play again")
    await world.restart()

    assert refused(await ann.press(ann.panel, card), Reason.GAME_OVER)
    assert cards_played(world) == 27


async def test_a_corrupt_game_is_set_aside_and_the_others_go_on(world, errors):
    ann, *_ = await dealt_table(world)
    others = await dealt_table(world, 3, world.guild.create_text_channel("other"))
    world.rows("UPDATE tables SET snapshot = replace(snapshot, 'playing', x'ff') WHERE rowid = 1")
    await world.restart()

    (logged,) = errors
    assert "Set aside game" in logged and "♥" not in logged
    errors.clear()
    assert refused(await ann.click(ann.panel, "Refresh"), Reason.SET_ASIDE)
    assert "You have a seat" in (await ann.slash("table start")).text
    await play_card(others)
    assert cards_played(world) == 1


async def test_commands_left_from_a_sync_to_one_server_are_removed(world):
    tree, guild = world.bot.tree, discord.Object(world.guild.id)
    tree.copy_global_to(guild=guild)
    await tree.sync(guild=guild)
    await world.restart()

    assert "/rules" in (await world.member("Ann").slash("help")).text
    assert not world.env.backend.commands[guild.id]


async def test_a_game_stopped_between_sets_names_the_set_that_was_won(world):
    ann, *_ = players = await dealt_table(world, sets=2)
    await play_cards(players, 27)
    await ann.click(await ann.slash("table stop"), "Confirm")
    assert "set 1" in ann.panel.text and "set 2" not in world.text()


async def test_play_again_much_later_seats_nobody_else(world):
    ann, *_ = players = await dealt_table(world)
    await play_out(players)
    await world.wait(3600)
    await ann.click(world.find("Play again"), "Play again")
    assert "Seats: 1 of 6" in world.find("Deal").text


@pytest.mark.parametrize(("failures", "ends"), [(1, False), (3, True)])
async def test_a_failing_timer_is_tried_again_and_at_worst_ends_the_game(
    world, errors, monkeypatch, failures, ends
):
    players = await dealt_table(world)
    await play_cards(players, 3)
    choose = habits.choose
    faults = [ZeroDivisionError] * failures

    def faulty(*arguments):
        if faults:
            raise faults.pop()
        return choose(*arguments)

    monkeypatch.setattr(habits, "choose", faulty)
    await world.wait(TURN + 10)

    assert len(errors) == failures
    errors.clear()
    assert ("The game was stopped" in world.text(), cards_played(world)) == (ends, 3 if ends else 4)
