"""Some episodes begin with these steps, which put the secret at risk and seldom happen by chance.

People who know a sheet enter an exercise, and someone else asks for a table in its channel.
"""

from tests.random_play.events import verb_in


async def mix_table_and_exercise(walker, world, chance):
    channel = world.channels(bots=False)[0]
    members = [person for person in world.people if not person.holds.value]
    host, outsider, *others = chance.sample(members, len(members))

    lobby = await walker.command(host, channel, "table start", computers=2)
    for person in others[: chance.randrange(4)]:
        await _press(walker, person, lobby, "join")
    await _press(walker, host, lobby, "deal")
    question = await walker.command(host, channel, "table stop")
    await _press(walker, host, question, "end")
    await walker.wait(8)

    lobby = await walker.command(walker.trainer, channel, "tournament create", computers=2)
    for person in (host, *others):
        await _press(walker, person, lobby, "join")
    await walker.command(walker.trainer, channel, "tournament next")

    # Unless the bot has a fault, it refuses this table and there is no Deal to press.
    lobby = await walker.command(outsider, channel, "table start", computers=2)
    await _press(walker, outsider, lobby, "deal")


async def _press(walker, person, screens, verb):
    for shown in screens:
        for item in shown.items:
            if verb_in(item.get("custom_id", "")) == verb:
                await walker.press(person, shown, item)
                return
