"""A month of a league, held against a recount from the log."""

import re
from collections import Counter, defaultdict

from tests import recount
from tests.card_nights import lobby, places, play_game
from tests.days import DAY, HOUR, play_day
from tests.leagues import admin, exported, holders, utc, void


def starts(world):
    return int(re.search(r"<t:(\d+):F>", lobby(world).text)[1])


async def go_to(world, *date):
    await world.wait(utc(2026, *date) - world.now)


async def hold_night(world, players):
    for player in players:
        await player.click(lobby(world), "Join")
    await world.wait(starts(world) - world.now + 1)
    for player in players:
        await player.click(lobby(world), "Show hand")
    for game in (1, 2):
        await play_game(players, game)


async def play_a_day(players):
    for number, player in enumerate(players):
        await play_day(player, cards=27 if number < 2 else 4 + number, pick=-(number % 2))


def scores_by_event(database):
    """Each event's worth, and its scores by user."""
    days, nights = defaultdict(dict), defaultdict(lambda: defaultdict(dict))
    for each in recount.tries(database):
        days[each.head["day"]][each.user] = each.won()
    for each in recount.finished_sets(database):
        for number, player in each.players.items():
            above = 10 * each.earned(number) - round(10 * each.par[number])
            nights[each.match][player["user"]][each.game] = above
    events = {day: (1, scores) for day, scores in days.items()}
    for night, games in nights.items():
        events[night] = 3, {user: sum(own.values()) for user, own in games.items() if user}
    return events


def recount_league(database, voided):
    points, titles, ranks = Counter(), Counter(), Counter()
    for event, (worth, every) in scores_by_event(database).items():
        scores = {user: score for user, score in every.items() if (event, user) not in voided}
        for user, score in scores.items():
            given = worth * (1 + sum(other < score for other in scores.values()))
            rank = 1 + sum(other > score for other in scores.values())
            points[user] += given
            titles[user] += worth == 3 and rank == 1
            ranks[user, rank, given] += 1
    return points, +titles, ranks


async def test_a_month(world):
    manager, players = admin(world), world.members(6)
    role = world.guild.create_role("Champion")
    ann, bob, *_, eve, fay = players
    await manager.slash("server timezone", zone="UTC")
    await manager.slash("server seasons", length="monthly", champion=role)
    await manager.slash(
        "tournament open", name="Cup", games=2, starts="friday 20:00", repeat="weekly"
    )

    await play_a_day(players)
    await hold_night(world, players)
    await world.kill(down_for=HOUR)

    await manager.click(
        await manager.click(await manager.slash("tournament panel"), "Change"), "This night only"
    )
    await manager.fill_in(None, "2026-01-08 19:00")
    await go_to(world, 1, 5, 9)
    await play_a_day(players[::-1])
    await hold_night(world, players)
    assert starts(world) == utc(2026, 1, 16, 20)

    await manager.click(
        await manager.click(await manager.slash("tournament panel"), "Skip this week"), "Confirm"
    )
    await go_to(world, 1, 12, 9)
    await play_a_day(players[1:])
    await eve.click(lobby(world), "Join")
    await manager.slash("table remove", player=eve)
    await world.restart(down_for=2 * DAY)
    await void(manager, "2026-01-05")
    await hold_night(world, [player for player in players if player is not eve])
    await void(manager, "2026-01-02", player=bob)
    await manager.slash("moderate ban", player=fay)

    await hold_night(world, players[:4])
    await go_to(world, 1, 31, 21)
    await play_a_day(players[:5])
    await world.kill(down_for=2 * DAY)
    await world.wait(60)
    await world.kill(down_for=60)

    database, names = world.settings.database, {player.id: player.name for player in players}
    on = dict(world.rows("SELECT date, game_id FROM events"))
    assert sorted(date[-2:] for date in on) == ["01", "02", "05", "08", "12", "23", "30", "31"]
    voided = {(on["2026-01-05"], user) for user in names} | {(on["2026-01-02"], bob.id)}
    points, titles, ranks = recount_league(database, voided)
    ratings = {user: rating for (_, user), rating in recount.ratings(database, voided).items()}
    assert dict(world.rows("SELECT user_id, points FROM league WHERE season = 1")) == points
    assert dict(world.rows("SELECT user_id, won FROM titles WHERE won")) == titles
    assert dict(world.rows("SELECT user_id, rating FROM ratings")) == ratings

    del points[fay.id], ratings[fay.id]
    champions = {user for user in points if points[user] == max(points.values())}
    [podium] = (message for message in world.messages() if "League, season 1" in message.text)
    assert {name: score for _, name, score in places(podium.text)} == {
        names[user]: f"{count} points" for user, count in points.items()
    }
    assert holders(world, role) == champions == set(podium.stored.mention_user_ids)
    assert "season 2" in (await ann.slash("standings", scope="league")).text

    files = await manager.slash("server export")
    assert {(row[2], int(row[3]), row[4]) for row in exported(world, files, "league")[1:]} == {
        (names[user], count, str(int(user in champions))) for user, count in points.items()
    }
    assert {row[1]: int(row[2]) for row in exported(world, files, "ratings")[1:]} == {
        names[user]: rating for user, rating in ratings.items()
    }
    results = exported(world, files, "results")[1:]
    assert Counter((row[4], int(row[3]), int(row[6])) for row in results if row[8] == "0") == {
        (names[user], rank, given): n for (user, rank, given), n in ranks.items() if user != fay.id
    }
    assert [row[9] for row in results if row[8] == "1"] == ["Max"] * 6
    rounds = Counter()
    for each in recount.finished_sets(database):
        for number, player in each.players.items():
            if player["user"] not in (None, fay.id) and (each.match, player["user"]) not in voided:
                rounds[names[player["user"]]] += each.earned(number)
    standings = exported(world, files, "standings")[1:]
    for scope in ("All time", "1"):
        assert {row[2]: int(row[4]) for row in standings if row[0] == scope} == rounds
