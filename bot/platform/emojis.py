"""Card faces are uploaded once as application emojis, and then used by name."""

import asyncio
import logging
from functools import partial

import aiohttp
import discord

from bot.platform.errors import describe
from bot.platform.rest import Rest
from engine.cards import DECK, Card

log = logging.getLogger(__name__)


def emoji_name(card: Card) -> str:
    """A screen reader says this. Redrawn faces need new names, or the old would stay in use."""
    return f"{card.rank.name}_of_{card.suit.name}".capitalize()


async def upload_faces(client: discord.Client, rest: Rest) -> dict[Card, str]:
    """Return all 28 faces or none. Play is the same in text, and the next start tries again."""
    try:
        present = {e.name: e for e in await rest.call(client.fetch_application_emojis)}
        for card in DECK:
            if (name := emoji_name(card)) not in present:
                image = await asyncio.to_thread(face_image, card)
                create = partial(client.create_application_emoji, name=name, image=image)
                present[name] = await rest.call(create)
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        log.warning("Cards stay text: their faces could not be uploaded (%s)", describe(error))
        return {}
    return {card: str(present[emoji_name(card)]) for card in DECK}


def face_image(card: Card) -> bytes:
    # It is imported late, since most starts never need Pillow.
    from bot.platform.faces import draw_face

    return draw_face(card)
