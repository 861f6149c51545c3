"""Some episodes begin with these steps, which seldom happen by chance."""

from tests.random_play.events import verb_in

# From the lobby's panel: drop a question of the survey, bring it back, and open the seating.
SET_UP = (
    "panel",
    "questions",
    "entry",
    "discard",
    "discarded",
    "standard",
    "restore",
    "panel",
    "seating",
)


async def mix_table_and_exercise(walker, world, chance):
    """People who know a sheet enter an exercise, and someone asks for a table in its channel."""
    channel = world.channels(bots=False)[0]
    members = _ordinary_members(world)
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
    screens = await walker.command(walker.trainer, channel, "tournament panel")
    for verb in SET_UP:
        screens = await _press(walker, walker.trainer, screens, verb)
        assert screens, f"the trainer was offered no {verb}"
    await walker.command(walker.trainer, channel, "tournament next")

    # Unless the bot has a fault, it refuses this table and there is no Deal to press.
    lobby = await walker.command(outsider, channel, "table start", computers=2)
    await _press(walker, outsider, lobby, "deal")


async def play_for_the_league(walker, world, chance):
    """Two people finish the daily deal, and a card night is left in play."""
    channel = world.channels(bots=False)[0]
    people = chance.sample(_ordinary_members(world), 3)

    for person in people[:2]:
        screens = await walker.command(person, channel, "daily")
        while screens:
            await walker.wait(1)
            screens = await _press(walker, person, screens, "begin_try", "next_set", "play")
        await walker.command(person, channel, "standings", scope="daily")

    lobby = await walker.command(walker.trainer, channel, "tournament open", games=4)
    for person in people:
        await _press(walker, person, lobby, "join")
    await walker.command(walker.trainer, channel, "tournament next")


async def hurry_to_a_reveal(walker, world, chance):
    """A short exercise is revealed, so that its debrief's buttons are there to be pressed."""
    channel, trainer = world.channels(bots=False)[0], walker.trainer
    lobby = await walker.command(trainer, channel, "tournament create", computers=4, games=1)
    for person in chance.sample(_ordinary_members(world), 2):
        await _press(walker, person, lobby, "join")
    for _phase in ("learning", "silence", "survey"):
        await walker.command(trainer, channel, "tournament next")
        await walker.wait(40)
    question = await walker.command(trainer, channel, "tournament reveal")
    assert await _press(walker, trainer, question, "revealed"), "the reveal was not offered"


def _ordinary_members(world):
    """Returns the people who have no permissions of their own."""
    return [person for person in world.people if not person.holds.value]


async def _press(walker, person, screens, *verbs):
    """Returns what was then shown, or None if there was no such button to press."""
    for shown in (each for each in screens if each.owner in (None, person.id)):
        for item in shown.items:
            if verb_in(item.get("custom_id", "")) in verbs and not item.get("disabled"):
                return await walker.press(person, shown, item)
    return None
