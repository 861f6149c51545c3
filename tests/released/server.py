"""The simulated server in which the releases stored their phases, and putting one of them back."""

import json
import tarfile
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter
from simcord.backend.models import Channel, Message

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Lou")


async def make_server(world):
    """Returns everyone by name. An ID holds the time, so a second of their own fixes the IDs."""
    await world.wait(1)
    world.guild = world.env.create_guild("Earlier club")
    world.channel = world.guild.create_text_channel("cards")
    people = [world.member(name) for name in NAMES]
    people += [world.member(n, manage_events=True, manage_guild=True) for n in ("Tess", "Theo")]
    return {person.name: person for person in people}


def now(world):
    return world.env.backend.clock.now().timestamp()


@cache
def stored_files(release):
    with tarfile.open(Path(__file__).with_name(f"phases-{release}.tar.xz")) as archive:
        return {entry.name: archive.extractfile(entry).read() for entry in archive}


async def put_back(world, release, phase):
    """Start today's bot a minute after the release stopped, on its database and its channels."""
    files, backend = stored_files(release), world.env.backend
    left = json.loads(files[f"{phase}.json"])
    guild = backend.get_guild(world.guild.id)
    await world.stop()
    for ending in ("-wal", "-shm"):
        Path(f"{world.settings.database}{ending}").unlink(missing_ok=True)
    world.settings.database.write_bytes(files[f"{phase}.sqlite"])
    for channel in TypeAdapter(list[Channel]).validate_python(left["channels"]):
        if channel.id not in backend.channels:
            (guild.thread_ids if channel.is_thread else guild.channel_ids).append(channel.id)
        backend.channels[channel.id], backend.messages[channel.id] = channel, {}
    for fields in left["messages"]:
        backend.messages[fields["channel_id"]][fields["id"]] = Message(**fields)
    await world.restart(down_for=left["stopped_at"] - now(world) + 60)
