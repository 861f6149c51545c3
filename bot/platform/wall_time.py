"""The time of day, read as discord.py reads it, so that a simulated Discord can move it."""

import discord


def wall_time() -> float:
    return discord.utils.utcnow().timestamp()
