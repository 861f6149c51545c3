"""Plays a game with whichever Kwikslag is installed. Run it from outside the checkout."""

import asyncio
from pathlib import Path

import discord
import simcord
from simcord.components import walk_components

import bot
from bot import Settings, create_bot


def enabled(message):
    buttons = (item for item in walk_components(message.components) if "custom_id" in item)
    return [button["custom_id"] for button in buttons if not button["disabled"]]


async def main():
    assert "site-packages" in bot.__file__
    client = create_bot(Settings(database="installed.db", pace_seconds=0, turn_seconds=0))
    async with simcord.run(client, shard_count=1, settle_timeout=60) as env:
        try:
            guild = env.create_guild()
            channel = guild.create_text_channel("cards")
            role = guild.create_role("Host", permissions=discord.Permissions.all())
            ann = guild.add_member(env.create_user("Ann"), roles=[role])

            panel = (await ann.slash(channel, "table start", sets=1, computers=3)).response
            await ann.click(channel.last_message, label="Deal")
            for _ in range(7):
                await ann.click(panel, custom_id=enabled(panel)[0])
            standings = (await ann.slash(channel, "standings")).response
            assert "Ann" in standings.embeds[0].description

            # These need the files that are not Python: a catalogue and the report's template.
            await ann.slash(channel, "server language", language="nl")
            await ann.slash(channel, "tournament create", computers=6, games=1)
            for _ in range(3):
                await ann.slash(channel, "tournament next")
            report = (await ann.slash(channel, "tournament report")).response
            assert len(report.attachments) == 3
        finally:
            await client.close()
    assert Path("installed.db").stat().st_size
    print("The installed package played a game.")


asyncio.run(main())
