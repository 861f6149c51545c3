"""No clock runs, and no result is made, while people cannot play."""

import re
from contextlib import contextmanager
from datetime import timedelta
from unittest.mock import patch

import pytest

from bot.storage import backups
from engine.errors import Reason, UserError
from tests.card_nights import begun, game_of, open_lobby, play_game, titled
from tests.playing import (
    dealt_table,
    open_exercise,
    open_table,
    pinged,
    play_cards,
    play_out,
    silent_round,
    silent_tournament,
    skip_to_survey,
)

pytestmark = pytest.mark.settings(turn_seconds=45)

MINUTE, HOUR, DAY = 60, 3600, 86400


async def stopped(world, seconds):
    await world.restart(down_for=seconds)


async def killed(world, seconds):
    await world.kill(down_for=seconds)


async def restored(world, seconds):
    await world.restore(world.back_up(), down_for=seconds)


async def asleep(world, seconds):
    await world.sleep(seconds)


async def disconnected(world, seconds):
    await world.disconnect()
    await world.wait(seconds)
    await world.reconnect()


async def unavailable(world, seconds):
    await world.go_unavailable()
    await world.wait(seconds)
    await world.come_back()


async def unavailable_across_a_restart(world, seconds):
    await world.go_unavailable()
    await world.wait(seconds / 2)
    payload = world.env.backend.guilds.pop(world.guild.id)
    await world.restart()
    await world.wait(seconds / 2)
    world.env.backend.guilds[world.guild.id] = payload
    await world.come_back()


async def kicked(world, seconds):
    await world.kick_bot()
    await world.wait(seconds)
    await world.invite_bot()


async def out_of_sight(world, seconds):
    channels = [world.channel, *world.halls]
    for channel in channels:
        await world.set_overwrites(channel, world.bot.user, view_channel=False)
    await world.wait(seconds)
    for channel in channels:
        await world.set_overwrites(channel, world.bot.user, view_channel=True, send_messages=True)


WAYS = [
    stopped,
    killed,
    restored,
    disconnected,
    unavailable,
    unavailable_across_a_restart,
    kicked,
    out_of_sight,
]


def facts(world):
    return world.rows("SELECT count(*) FROM facts")[0][0]


def standings(world):
    return world.rows("SELECT * FROM totals"), world.rows("SELECT * FROM ratings")


def mentions(world):
    channels = [world.channel, *world.halls, *world.threads]
    public = (message for channel in channels for message in world.messages(channel))
    return {message.id for message in public if message.stored.mention_user_ids}


async def a_turn(world):
    await dealt_table(world)
    return 45, lambda: facts(world)


async def a_casual_lobby(world):
    await open_table(world)
    return 15 * MINUTE, lambda: "closed" in world.text()


async def a_deserted_table(world):
    await dealt_table(world, 1, computers=2, sets=3)
    await world.wait(2 * 45)
    assert "Everyone is away" in world.board().text
    return 5 * MINUTE, lambda: "closed" in world.text()


async def a_card_nights_first_deal(world):
    _, players = await open_lobby(world, starts="in 30 minutes")
    await world.wait(30 * MINUTE)
    for player in players[:2]:
        await player.click(titled(world, "<@")[-1], "Show hand")
    return 2 * MINUTE, lambda: facts(world)


async def a_card_night_that_nobody_comes_to(world):
    await open_lobby(world, starts="in 30 minutes")
    await world.wait(30 * MINUTE)
    return 7 * MINUTE, lambda: "called off" in world.text()


async def a_card_nights_turn(world):
    await begun(world)
    return 45, lambda: facts(world)


async def the_bell(world):
    await silent_tournament(world, minutes=1)
    return MINUTE, lambda: world.state.game


async def a_pile(world):
    _, _, (group, _) = await silent_tournament(world)
    await play_out(group)
    await group[0].point_at(group[0])
    return 60, lambda: len(world.state.table_of(group[0].id).rounds)


async def the_gathering(world):
    trainer, _ = await open_exercise(world, minutes=5)
    await trainer.slash("tournament next")
    await trainer.slash("tournament next")
    return MINUTE, lambda: world.state.gathering


async def a_trainers_message(world):
    trainer, _, _ = await silent_tournament(world)
    await trainer.click(await trainer.open_more(), "Message every table")
    await trainer.fill_in("Hush")
    return 5 * MINUTE, lambda: "Hush" in world.text(world.hall)


async def an_exercises_day(world):
    await open_exercise(world)
    return DAY, lambda: bool(list(world.bot.manager.in_progress(world.guild.id)))


CLOCKS = [
    a_turn,
    a_casual_lobby,
    a_deserted_table,
    a_card_nights_first_deal,
    a_card_night_that_nobody_comes_to,
    a_card_nights_turn,
    the_bell,
    a_pile,
    the_gathering,
    a_trainers_message,
    an_exercises_day,
]


@pytest.mark.parametrize(
    ("clock", "outage"),
    [(clock, unavailable) for clock in CLOCKS]
    + [(clock, way) for clock in (a_turn, the_bell) for way in WAYS if way is not unavailable],
)
async def test_a_clock_has_the_time_that_it_had_left(world, clock, outage):
    seconds, look = await clock(world)
    before = look()

    await outage(world, 50 * MINUTE)

    await world.wait(seconds - 12)
    assert look() == before
    await world.wait(24)
    assert look() != before


async def test_the_bell_is_drawn_again_with_its_new_time(world):
    def bell():
        return int(re.search(r"<t:(\d+)", world.board(world.hall).text)[1])

    await silent_tournament(world, minutes=5)
    await world.wait(20)
    before = bell()

    await unavailable(world, 10 * MINUTE)

    assert bell() == before + 10 * MINUTE and "Game 1" in world.board(world.hall).text


async def test_one_servers_outage_stops_no_other_servers_clock(world):
    other = world.env.create_guild("Other")
    channel = other.create_text_channel("cards")
    ann = world.member("Ann", other)
    await ann.slash("table start", channel, computers=2)
    await ann.click(world.find("Deal", channel), "Deal")
    before = facts(world)

    await world.go_unavailable()
    await world.wait(50)

    assert facts(world) > before


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50001)])
@pytest.mark.parametrize("clock", [a_turn, a_card_nights_turn, the_bell])
async def test_nothing_is_played_while_discord_refuses_every_screen(world, clock, status, code):
    _, look = await clock(world)
    before = look(), facts(world)
    world.fail("*", "*", status, code)

    await world.wait(10 * MINUTE)
    assert (look(), facts(world)) == before

    world.mend()
    await world.wait(3 * MINUTE)
    assert look() != before[0]


async def test_a_table_plays_on_out_of_the_bots_sight_while_its_people_press(world):
    ann, bob, _ = await dealt_table(world)
    await world.set_overwrites(world.channel, world.bot.user, view_channel=False)
    await ann.click(ann.panel, ann.panel.playable[0])
    hand = len(bob.panel.cards)

    await world.wait(46)
    assert len(bob.panel.cards) == hand - 1
    played = facts(world)
    await world.wait(10 * MINUTE)
    assert facts(world) <= played + 1


@contextmanager
def disk_full(world):
    with patch.object(
        world.bot.manager.store.database, "write", side_effect=UserError(Reason.NOT_SAVED)
    ):
        yield


async def test_the_bell_waits_from_the_first_card_that_cannot_be_saved(world):
    _, _, (group, _) = await silent_tournament(world, minutes=1)
    with disk_full(world):
        assert "could not be saved" in (await _press(group)).text
        await world.wait(20)

    await _press(group)
    await world.wait(50)
    assert world.state.game == 1
    await world.wait(20)
    assert world.state.game == 2


async def _press(group):
    player = next(player for player in group if player.panel.playable)
    return await player.click(player.panel, player.panel.playable[0])


@pytest.mark.parametrize("outage", [*WAYS, asleep])
async def test_after_a_long_break_a_casual_game_keeps_only_its_finished_sets(world, outage):
    players = await dealt_table(world, sets=2)
    await play_cards(players, 27)
    after_one_set, score = standings(world), world.state.only_table.seats
    await play_cards(players, 3 * 6 + 1)
    before = mentions(world)

    await outage(world, 70 * MINUTE)
    await world.wait(HOUR)

    assert standings(world) == after_one_set and mentions(world) == before
    (result,) = titled(world, "Result")
    assert "away for over an hour" in result.text and "wins the game" not in result.text
    rounds = sorted(int(count) for count in re.findall(r"(\d+) rounds?", result.text))
    assert rounds == sorted(seat.rounds for seat in score)
    assert not world.bot.manager.live()


async def test_a_game_without_a_finished_set_leaves_no_result(world):
    await play_cards(await dealt_table(world), 3 * 6)

    await stopped(world, 9 * HOUR)

    (board,) = world.messages()
    assert "away for over an hour" in board.text
    assert world.rows("SELECT max(rounds), max(sets), max(sets_played) FROM totals") == [(0, 0, 0)]
    assert not world.rows("SELECT * FROM ratings")


async def test_playing_again_after_a_long_break_seats_nobody_else(world):
    ann, *_ = players = await dealt_table(world, sets=2)
    await play_cards(players, 27)
    await stopped(world, 9 * HOUR)

    await ann.click(world.find("Play again"), "Play again")

    assert "Seats: 1 of 6" in world.find("Deal").text


@pytest.mark.parametrize("outage", [*WAYS, asleep])
async def test_after_a_long_break_a_card_night_ends_without_a_title(world, outage):
    _, players = await begun(world)
    await play_game(players, 1)
    after_one_game = standings(world)
    assert game_of(players[0]) == 2
    await play_game(players, 2, cards=3 * 6)
    before = mentions(world)

    await outage(world, 70 * MINUTE)
    await world.wait(HOUR)

    assert standings(world) == after_one_game and mentions(world) <= before
    assert not world.rows("SELECT * FROM titles")
    (final,) = titled(world, "Final standings")
    assert "away for over an hour" in final.text and "🥇" not in final.text


async def learning(world):
    trainer, players = await open_exercise(world, minutes=5)
    await trainer.slash("tournament next")
    return trainer, players


async def silence(world):
    trainer, players, groups = await silent_tournament(world, minutes=5)
    await silent_round(groups[0])
    return trainer, players


async def survey(world):
    trainer, players = await open_exercise(world, games=1)
    await skip_to_survey(world, trainer, players)
    return trainer, players


@pytest.mark.parametrize(
    ("phase", "outage"),
    [(silence, way) for way in (*WAYS, asleep)] + [(learning, stopped), (survey, stopped)],
)
async def test_after_a_long_break_an_exercise_waits_for_its_trainer(world, phase, outage):
    trainer, _ = await phase(world)
    before = mentions(world), facts(world), world.state.phase, len(world.messages())

    await outage(world, 70 * MINUTE)
    await world.wait(3 * DAY)

    assert (mentions(world), facts(world), world.state.phase, len(world.messages())) == before
    assert "/tournament panel" in world.messages()[0].text
    panel = await trainer.slash("tournament panel")
    assert "away for over an hour" in panel.text
    await trainer.click(panel, "Resume")
    await world.wait(30)
    assert "over an hour" not in world.text() + world.text(world.hall) + trainer.panel.text
    assert world.state.phase is before[2] and not world.state.paused


async def test_an_old_backup_brings_back_no_hall_until_the_trainer_resumes(world):
    trainer, players = await silence(world)
    backup = world.back_up()
    await trainer.click(await trainer.slash("tournament stop"), "Confirm")
    posted = len(world.messages())

    await world.restore(backup, down_for=4 * DAY)
    await world.wait(2 * DAY)
    assert not world.halls and len(world.messages()) == posted

    await trainer.click(await trainer.slash("tournament panel"), "Resume")
    assert pinged(world, world.hall) == {player.id for player in players}
    assert all([(await player.show_hand()).cards for player in players])
    await world.wait(5 * MINUTE - 10)
    assert world.state.game == 1


async def test_a_trainer_can_stop_an_exercise_that_waits(world):
    trainer, _ = await silence(world)
    await stopped(world, 9 * HOUR)

    await trainer.click(await trainer.slash("tournament stop"), "Confirm")

    assert not world.halls and "over an hour" not in world.text()


async def test_a_sleep_that_the_monotonic_time_misses_is_a_break_too(world):
    ann, *_ = await dealt_table(world)
    with world.env.time_context():
        world.bot.time_of_day.note(world.env.now() + timedelta(hours=9))

    await world.wait(45)

    assert "away for over an hour" in world.text() and not ann.panel.cards
    assert not world.rows("SELECT * FROM facts WHERE kind = 'CardPlayed'")


async def test_news_is_kept_for_an_hour_in_which_it_could_have_been_posted(world):
    players = await dealt_table(world)
    world.fail("POST", "/channels/*/messages", 403, 50013)
    await play_out(players)

    await stopped(world, 9 * HOUR)
    world.mend()
    await world.wait(MINUTE)

    assert len(titled(world, "Result")) == 1


async def test_a_restore_says_what_becomes_of_each_game(world):
    tables, night = (world.guild.create_text_channel(name) for name in ("tables", "night"))
    await dealt_table(world, channel=tables)
    await open_lobby(world, channel=night, name="Cup", starts="in 3 days")
    await silence(world)
    backup, told = world.back_up(), []
    await world.stop()

    backups.restore(world.settings.database, backup, report=told.append)
    await world.restart()

    limit = f"If the bot starts after {world.env.now() + timedelta(hours=1):%Y-%m-%d %H:%M} UTC"
    casual, lobby, exercise = (line for line in told if f"In server {world.guild.id}" in line)
    assert f"is a casual game. {limit}, it ends" in casual
    assert "('Cup') is a card night's lobby" in lobby
    assert f"is a trainer's exercise. {limit}, it waits" in exercise


@pytest.mark.parametrize("lobby", [open_lobby, open_exercise])
async def test_an_outage_during_the_lobby_does_not_count_against_its_play(world, lobby):
    host, _ = await lobby(world)
    await world.set_overwrites(world.channel, world.bot.user, view_channel=False)
    await world.wait(2 * HOUR)

    await host.slash("tournament next")
    await world.set_overwrites(world.channel, world.bot.user, view_channel=True)

    assert "Play has begun" in world.text() and "over an hour" not in world.text()


async def test_a_solo_goes_on_after_a_long_break(world):
    tess = world.member("Tess", manage_events=True)
    await tess.slash("tournament solo")
    hand = (await tess.slash("hand")).cards

    await stopped(world, 3 * DAY)

    panel = await tess.slash("hand")
    assert hand and panel.cards == hand and "Paused" not in panel.text
