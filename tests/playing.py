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


async def open_tournament(world, count=6, **options):
    trainer = world.member("Tess", manage_events=True)
    players = world.members(count)
    await trainer.slash("tournament create", **{"games": 2, "minutes": 0} | options)
    lobby = world.find("Join")
    for player in players:
        await player.click(lobby, "Join")
    return trainer, players


def tables(world, players):
    """Who sits in which thread, in table order."""
    seated = {thread.name: [p for p in players if p.sees(thread)] for thread in world.threads}
    return [group for _, group in sorted(seated.items(), key=_number) if group]


def _number(item):
    return int(item[0].split()[1])


async def move_on(world, trainer, players):
    """Go to the next game, where everyone picks up their hand."""
    await trainer.slash("tournament next")
    groups = tables(world, players)
    for group in groups:
        board = world.board(group[0].thread)
        for player in group:
            await player.click(board, "Show hand")
    return groups


async def silent_tournament(world, count=6, **options):
    trainer, players = await open_tournament(world, count, **options)
    await trainer.slash("tournament next")
    return trainer, players, await move_on(world, trainer, players)


async def agree_on(group, winner):
    for player in group:
        await player.click(player.panel, f"Point at {winner.name}")


async def silent_round(group, winner=None):
    await play_out(group)
    await agree_on(group, winner or group[0])
