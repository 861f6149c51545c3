"""Ways of playing that many tests share. Players act only on what their panels show."""


async def open_table(world, count=3, channel=None, **options):
    players = world.members(count)
    await players[0].slash("table start", channel, **{"sets": 1} | options)
    for player in players[1:]:
        await player.click(world.find("Join", channel), "Join")
    return players


async def dealt_table(world, count=3, channel=None, **options):
    players = await open_table(world, count, channel, **options)
    await players[0].click(world.find("Deal", channel), "Deal")
    return players


def to_play(players):
    return next((player for player in players if player.panel and player.panel.playable), None)


async def play_card(players):
    player = to_play(players)
    card = player.panel.playable[0]
    await player.click(player.panel, card)
    return player, card


async def play_cards(players, count):
    return [await play_card(players) for _ in range(count)]


async def play_out(players):
    """Until nobody has a card to press."""
    played = []
    while to_play(players):
        played.append(await play_card(players))
    return played


async def open_exercise(world, count=6, **options):
    trainer = world.member("Tess", manage_events=True)
    players = world.members(count)
    await trainer.slash("tournament create", **{"games": 2, "minutes": 0} | options)
    lobby = world.find("Join")
    for player in players:
        await player.click(lobby, "Join")
    return trainer, players


def in_threads(world, players):
    """Who practises in which thread, in table order."""
    seated = {thread.name: [p for p in players if p.sees(thread)] for thread in world.threads}
    return [seated[name] for name in sorted(filter(seated.get, seated), key=_number)]


def tables(players):
    """Who sits at which table, by what their panels say."""
    numbers = [player.table for player in players]
    return [
        [player for player, at in zip(players, numbers, strict=True) if at == number]
        for number in sorted(set(numbers))
    ]


def _number(name):
    return int(name.split()[1])


async def move_on(world, trainer, players):
    """Go to what is next. Whoever has no panel there picks up their hand."""
    await trainer.slash("tournament next")
    for player in players:
        there = player.panel and player.panel.stored.channel_id == world.hall.id
        if not there:
            await player.show_hand()
    return tables(players)


async def silent_tournament(world, count=6, **options):
    trainer, players = await open_exercise(world, count, **options)
    await trainer.slash("tournament next")
    return trainer, players, await move_on(world, trainer, players)


async def agree_on(group, winner):
    for player in group:
        await player.point_at(winner)


async def silent_round(group, winner=None):
    await play_out(group)
    await agree_on(group, winner or group[0])


def pinged(world, channel):
    return {user for m in world.messages(channel) for user in m.stored.mention_user_ids}


def silenced(player, hall):
    ways = ("send_messages", "add_reactions", "create_public_threads", "create_private_threads")
    return player.sees(hall) and not any(player.may(hall, way) for way in ways)


async def seat_latecomer(world, name="Lou"):
    late = world.member(name)
    await late.click(await late.click(world.find("Join", world.hall), "Join"), "I have read it")
    return late


async def press_and_fill(member, labels, *texts):
    """Press these on their panel in turn. The last opens a form."""
    for label in labels:
        await member.click(await member.open_more(), label)
    return await member.fill_in(*texts)


async def skip_to_survey(world, trainer, players):
    """From the lobby of a tournament of one game."""
    await trainer.slash("tournament next")
    await move_on(world, trainer, players)
    await trainer.slash("tournament next")
