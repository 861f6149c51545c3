"""Playing card nights. Players act only on what their newest panel shows."""

import re

PLACE = re.compile(r"^(?:#(\d+)|([🥇🥈🥉])) (.+?) · (.+?)(?: · \d+ points?)?$", re.M)


async def open_lobby(world, count=3, channel=None, **options):
    host, players = world.member("Hal", manage_events=True), world.members(count)
    await host.slash("tournament open", channel, **{"games": 2} | options)
    for player in players:
        await player.click(lobby(world, channel), "Join")
    return host, players


async def begun(world, count=3, channel=None, **options):
    host, players = await open_lobby(world, count, channel, **options)
    await host.slash("tournament next", channel)
    return host, players


def lobby(world, channel=None):
    return [m for m in world.messages(channel) if {"Join", "Leave"} <= set(m.labels)][-1]


def hand(player):
    """The newest panel, which may have come unasked."""
    player.follow_panel()
    return player.panel


def game_of(player):
    found = hand(player).cards and re.search(r"Game (\d+) of", player.panel.text)
    return int(found[1]) if found else None


async def play_game(players, game, *, cards=None):
    """Until none of them has a card of this game to press, or each has pressed so many."""
    world, played = players[0].world, 0
    while played != cards:
        ready = [p for p in players if game_of(p) == game and p.panel.playable]
        if not ready:
            return
        clicks = [(p, p.panel, p.panel.id_of(p.panel.playable[0])) for p in ready]
        for start in range(0, len(clicks), 8):
            await world.at_once(*clicks[start : start + 8])
        played += 1


def places(text):
    """(rank, name, score) of each line of standings."""
    return [
        (int(rank or "🥇🥈🥉".index(medal) + 1), name, score)
        for rank, medal, name, score in PLACE.findall(text)
    ]


def titled(world, words, channel=None):
    return [m for m in world.messages(channel) if words in m.text.partition("\n")[0]]
