"""simcord's own page, which measures screens independently of the demo's."""

import discord
from simcord.backend.cdn import CDN_BASE
from simcord.preview._media import MediaWorker, _process_media

from bot.platform.faces import draw_face


class OwnPictures(MediaWorker):
    """The page's own decoder starts a process for each picture and fails on a ninth in line.

    That guards against strangers' files. Ours are the bot's, and a hand is nine at once.
    """

    async def validate(self, key, blob, *, media_time=None):
        return _process_media(blob, media_time or 0.0)


def preview(env, channel, viewer):
    faces = {
        f"{CDN_BASE}/emojis/{discord.PartialEmoji.from_str(emoji).id}.png": (
            "face.png",
            draw_face(card),
        )
        for card, emoji in env.bot.faces.items()
    }
    page = env.preview(channel, viewers=[viewer], layout="channel", assets=faces)
    page._media_worker = OwnPictures()
    return page
