"""Every state of play fits a phone, with long names and in German. The page is simcord's.

`SHOTS=folder` also saves a picture of each, and `WIDTH` changes the phone for another screen.
"""

import os
from pathlib import Path

import pytest

WIDTH, HEIGHT = int(os.environ.get("WIDTH", 390)), 700
# A private message also has a heading, and a line that says who can see it.
AROUND = 60
NAMES = (
    "Maximiliane Oberwasserlechner II",
    "Wolfram-Wilhelm von Wackerbarth",
    "Annemarie Mommsen-Waldmüller",
    "Hans-Joachim Schmalzgruber",
    "MWMWMWMWMWMWMWMWMWMWMWMWMWMWMWMW",
    "Gwendolyn Zimmermann-Hohenlohe",
)
GESTURES = ("puzzled", "no", "yes", "up", "down")

pytestmark = pytest.mark.parametrize(
    "faces",
    [
        pytest.param("faces", marks=pytest.mark.settings(card_faces=True)),
        pytest.param("text", marks=pytest.mark.settings(card_faces=False)),
    ],
)


class Album:
    """This puts copies of screens side by side in a channel of their own."""

    def __init__(self, world, faces):
        self._world, self._faces = world, faces
        self._channel = world.guild.create_text_channel("album")
        self._kept = {}

    async def keep(self, name, message):
        self._kept[name] = await self._world.copy(message, self._channel)

    async def too_large(self, page):
        """Return the size of each screen that a phone cannot show whole."""
        found = {}
        async with self._world.preview(self._channel, self._world.member("Viewer")) as preview:
            await page.set_viewport_size({"width": WIDTH, "height": 4 * HEIGHT})
            await page.goto(preview.url)
            for name, message in self._kept.items():
                shown = page.locator(f'#channel-message-list [data-message-id="{message}"]').first
                await shown.scroll_into_view_if_needed()
                await page.wait_for_function("[...document.images].every(i => i.complete)")
                width, height = await shown.evaluate("e => [e.scrollWidth, e.scrollHeight]")
                assert height > 40
                if width > WIDTH or height + AROUND > HEIGHT:
                    found[name] = width, height + AROUND
                if folder := os.environ.get("SHOTS"):
                    await shown.screenshot(path=Path(folder) / f"{self._faces} {name}.png")
        return found


async def germans(world, count):
    world.allow_slow_work()
    await world.member("Max", manage_guild=True).slash("server language", language="de")
    players = [world.member(f"{n // 6 or ''}{NAMES[n % 6]}"[:32]) for n in range(count)]
    for player in players:
        player.locale = "de"
    return players


async def press(player, verb, *ending, on=None):
    message = on or player.panel
    answer = await player.press(message, message.id_with(verb, *ending))
    player.panel = answer if answer and answer.id_with("refresh") else player.panel
    return answer


def to_play(players):
    return next(player for player in players if player.panel.id_with("play"))


async def play(players, cards):
    for _ in range(cards):
        await press(to_play(players), "play")


@pytest.mark.parametrize("seats", [3, 6])
async def test_a_casual_game_fits(world, page, faces, seats):
    album = Album(world, f"{faces} {seats}")
    host, *guests = players = await germans(world, seats)
    host.panel = await host.slash("table start", sets=3)
    board = world.find("Mitspielen")
    for guest in guests:
        await press(guest, "join", on=board)
    for name, message in {"lobby": board, "host": host.panel, "guest": guests[0].panel}.items():
        await album.keep(name, message)

    await press(host, "deal")
    await album.keep("deal", host.panel)
    rounds = 28 // seats
    await play(players, 2 * rounds * seats)
    await album.keep("finished round", to_play(players).panel)
    await play(players, seats - 1)
    await album.keep("new set", to_play(players).panel)
    await play(players, (rounds - 2) * seats)
    await album.keep("late turn", to_play(players).panel)
    await album.keep("late wait", next(p.panel for p in players if p is not to_play(players)))
    await album.keep("board", board)
    await album.keep("why", await press(host, "why"))
    await press(host, "refresh")
    await play(players, seats + 1)
    await album.keep("over", host.panel)
    await album.keep("set result", world.messages()[-2])
    await album.keep("result", world.messages()[-1])
    await album.keep("what counts", await press(host, "counts", on=world.messages()[-1]))

    assert not await album.too_large(page)


async def test_an_exercise_fits(world, page, faces):
    album = Album(world, faces)
    trainer = world.member("Tess", manage_events=True)
    everyone = await germans(world, 12)
    await trainer.slash("tournament create", games=2, table_size=6, minutes=60)
    for player in everyone:
        await press(player, "join", on=world.find("Mitspielen"))

    async def move_on():
        await trainer.slash("tournament next")
        for player in everyone:
            place = player.thread if world.threads else world.hall
            answer = await press(player, "hand", on=world.find("Meine Karten", place))
            if answer.id_with("read"):
                await press(player, "read", on=answer)
        return [player for player in everyone if player.table == 1]

    async def everyone_signs(players):
        for player, gesture in zip(players, (*GESTURES, "no"), strict=True):
            # During a pile the first is a card.
            await press(player, "gesture")
            await press(player, "gesture", gesture)

    players = await move_on()
    await play(players, 11)
    await album.keep("practice", to_play(players).panel)
    await album.keep("practice board", world.find("Meine Karten", players[0].thread))

    players = await move_on()
    await play(players, 6)
    await album.keep("pile", players[0].panel)
    await press(players[0], "take")
    await album.keep("claim", players[1].panel)
    for player in players[1:]:
        await press(player, "object")
    for player in players[1:]:
        await press(player, "take")
    await everyone_signs(players)
    await album.keep("all take", players[1].panel)
    await press(players[1], "point")
    await album.keep("dispute", players[1].panel)
    await world.wait(121)
    await play(players, 5)
    await everyone_signs(players)
    await album.keep("silent turn", to_play(players).panel)
    for cards, winner in zip((1, 6, 6), players, strict=False):
        await play(players, cards)
        await press(winner, "take")
        await world.wait(61)
    await play(players, 5)
    await everyone_signs(players)
    await album.keep("second set", to_play(players).panel)

    players = await move_on()
    await play(players, 5)
    await everyone_signs(players)
    await album.keep("after the bell", to_play(players).panel)
    await trainer.slash("tournament panel")
    await trainer.click(await trainer.open_more(), "Pause")
    await album.keep("pause", players[0].panel)

    assert not await album.too_large(page)


async def test_a_card_night_fits(world, page, faces):
    album = Album(world, f"{faces} open")
    host = world.member("Hal", manage_events=True)
    everyone = await germans(world, 12)
    world.allow_slow_work(hurried=True)
    host.locale = "de"
    await album.keep("host", await host.slash("tournament open", games=3, table_size=6))
    for player in everyone:
        await press(player, "join", on=world.find("Starten"))
    await album.keep("lobby", world.find("Starten"))
    await album.keep("signed up", everyone[0].panel)
    await host.slash("tournament next")

    def at(table):
        for player in everyone:
            player.follow_panel("Aktualisieren")
        return [player for player in everyone if player.table == table]

    first, second = at(1), at(2)
    await play(first, 24)
    await album.keep("finished", first[0].panel)
    await play(second, 23)
    await album.keep("hurried", to_play(second).panel)
    await play(second, 1)
    first = at(1)
    await play(first, 5)
    await album.keep("next game", to_play(first).panel)
    await album.keep("after a game", world.find("Was zählt?"))
    for cards in (43, 48):
        at(1)
        await play(everyone, cards)
    await album.keep("podium", world.find("Was zählt?"))
    await album.keep("last panel", everyone[0].panel)
    await album.keep("what counts", await press(host, "counts", on=world.find("Was zählt?")))

    assert not await album.too_large(page)


async def test_a_daily_deal_fits(world, page, faces):
    album = Album(world, f"{faces} daily")
    *others, player = await germans(world, 12)
    for person in (*others, player):
        panel = await person.slash("daily")
        await album.keep("introduction", panel)
        await press(person, "begin_try", on=panel)
        await album.keep("first hand", panel)
        while verb := next(filter(panel.id_with, ("play", "next_set")), None):
            if person is player and verb == "next_set":
                await album.keep("between sets", panel)
            await press(person, verb, on=panel)
    await album.keep("result", panel)
    await album.keep("message", world.messages()[0])
    for verb, ending in (("review", ()), ("retry", ()), ("retry", (1,))):
        await press(player, verb, *ending, on=panel)
        await album.keep(f"{verb} {ending}", panel)

    assert not await album.too_large(page)
