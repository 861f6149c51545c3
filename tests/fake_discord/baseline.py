"""The bot that no bot can beat: bare discord.py, with a button that only edits its message."""

import os

import discord
import yarl

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command(description="Post a button.")
async def button(interaction: discord.Interaction):
    view = discord.ui.View().add_item(discord.ui.Button(label="Press", custom_id="press"))
    view.stop()
    await interaction.response.send_message("Not pressed yet", view=view, ephemeral=True)


@client.event
async def on_interaction(interaction):
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(content=f"Pressed in {interaction.locale}")


@client.event
async def setup_hook():
    await tree.sync()


@client.event
async def on_ready():
    print("Ready", flush=True)


if __name__ == "__main__":
    loopback = yarl.URL(os.environ["KWIKSLAG_STAND_IN"]).with_host("127.0.0.1")
    discord.http.Route.BASE = str(loopback / "api/v10")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = loopback.with_scheme("ws") / "gateway"
    client.run(os.environ["DISCORD_TOKEN"])
