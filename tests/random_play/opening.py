"""The first steps of some episodes. They lead where the secret is most at risk, and chance alone
seldom goes: people who know a sheet enter an exercise, and someone wants a table in its channel.
"""

from discord import ButtonStyle

from tests.random_play.events import verb_in


async def mix_table_and_exercise(walker, world, chance):
    channel = world.channels(bots=False)[0]
    host, outsider, *others = chance.sample(world.people[3:], len(world.people[3:]))

    lobby = await walker.command(host, channel, "table start", computers=2)
    for person in others[: chance.randrange(4)]:
        await _press(walker, person, lobby, "join")
    await _press(walker, host, lobby, "deal")
    for shown in await walker.command(host, channel, "table stop"):
        for item in shown.items:
            if item.get("style") == ButtonStyle.danger.value:
                await walker.press(host, shown, item)
    await walker.wait(8)

    lobby = await walker.command(walker.trainer, channel, "tournament create", computers=2)
    for person in (host, *others):
        await _press(walker, person, lobby, "join")
    await walker.command(walker.trainer, channel, "tournament next")

    # A sound bot refuses this table, so that there is nothing to deal.
    lobby = await walker.command(outsider, channel, "table start", computers=2)
    await _press(walker, outsider, lobby, "deal")


async def _press(walker, person, screens, verb):
    for shown in screens:
        for item in shown.items:
            if verb_in(item.get("custom_id", "")) == verb:
                await walker.press(person, shown, item)
                return
