"""Playing the daily deal. Players act only on what their panels show."""

import re

HOUR, DAY = 3600, 86400
RESULT = re.compile(r"^(\d+) of (\d+)$", re.M)


async def go_to_morning(world):
    """A test that begins at eight in UTC has the whole day before it."""
    await world.wait((8 * HOUR - world.now) % DAY)


async def pass_midnight(world):
    await world.wait(-world.now % DAY + 60)


async def begin(player, channel=None):
    player.daily = await player.slash("daily", channel)
    await player.click(player.daily, "Play")
    return player.daily


async def play_on(player, cards=27, pick=0):
    """Presses the lit card at this place, and returns all that the panel showed on the way."""
    panel, seen = player.daily, []
    while len(seen) < cards and (panel.playable or "Play" in panel.labels):
        if panel.playable:
            seen.append((panel.text.replace(player.name, ""), panel.cards))
        await player.click(panel, panel.playable[pick] if panel.playable else "Play")
    return seen


async def play_day(player, channel=None, cards=27, pick=0):
    await begin(player, channel)
    return await play_on(player, cards, pick)


def result(message):
    """The rounds won, and the most that could be won."""
    return tuple(map(int, RESULT.search(message.text).groups()))


def day_messages(world, channel=None):
    return [message for message in world.messages(channel) if "Daily deal" in message.text]
