"""The hall is never more visible than the lobby: not after any single call, whatever is refused."""

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle

from bot.platform import permissions
from tests.playing import silenced

VIEW = discord.Permissions(view_channel=True).value
WITHOUT_MANAGE_ROLES = permissions.ALL_NEEDED & ~permissions.TO_CHANGE_ACCESS


class Club:
    """This has a trainer, two entrants and an outsider, and notes if the outsider sees the hall."""

    def __init__(self, world):
        self.world, self.backend = world, world.env.backend
        self.course = world.guild.create_role("Course")
        world.roles = [self.course]
        self.trainer, self.players = world.member("Tess", manage_events=True), world.members(2)
        world.roles = []
        self.outsider, self.lobby, self.exposed = world.member("Otto"), world.channel, False
        emit = self.backend.emit

        def watch(*event, **details):
            self.exposed |= any(self.outsider.sees(hall) for hall in world.halls)
            return emit(*event, **details)

        self.backend.emit = watch

    async def private_channel(self):
        await self.world.set_overwrites(self.lobby, self.world.bot.user, view_channel=True)
        await self.world.set_overwrites(self.lobby, self.course, view_channel=True)
        await self.world.set_overwrites(self.lobby, self.world.guild, view_channel=False)

    async def hidden_from_one(self):
        await self.world.set_overwrites(self.lobby, self.outsider, view_channel=False)

    async def many_let_in(self):
        await self.private_channel()
        await self._add_overwrites(allow=VIEW, deny=0)

    async def many_kept_out(self):
        await self._add_overwrites(allow=0, deny=VIEW)
        await self.hidden_from_one()

    async def private_category(self):
        """A channel that follows its category holds a copy of the category's overwrites."""
        self.category = self.world.guild.create_category("Course")
        await self.world.set_overwrites(self.category, self.world.guild, view_channel=False)
        self.backend.edit_channel(self.lobby.id, {"parent_id": self.category.id})
        await self.private_channel()

    async def thread_of_a_private_channel(self):
        await self.private_channel()
        self.lobby = await self.world.open_thread()

    async def private_thread(self):
        guild = self.world.guild
        thread = self.backend.create_thread(self.lobby.id, "course", guild.owner.id, type=12)
        for member in (self.world.bot.user, self.trainer, *self.players):
            self.backend.add_thread_member(thread.id, member.id)
        await self.world.env.settle()
        self.lobby = ChannelHandle(self.world.env, guild, thread)

    async def _add_overwrites(self, **bits):
        for number in range(120):
            user = self.world.member(f"M{number}").id
            self.backend.set_overwrite(self.lobby.id, Overwrite(user, 1, **bits))
        await self.world.env.settle()

    async def sign_up(self):
        assert not self.outsider.sees(self.lobby)
        await self.trainer.slash("tournament create", self.lobby, computers=4)
        for player in self.players:
            await player.click(self.world.find("Join", self.lobby), "Join")

    async def start(self):
        await self.trainer.press_next()

    def assert_private_and_usable(self):
        assert not self.exposed and self.world.threads
        assert all(member.sees(self.world.hall) for member in (self.trainer, *self.players))
        creations = self.world.calls("POST", "/channels")
        assert all(len(call.json["permission_overwrites"]) <= 100 for call in creations)


@pytest.fixture
def club(world):
    world.allow_slow_work()
    return Club(world)


IN_ONE_REQUEST = [
    Club.private_channel,
    Club.hidden_from_one,
    Club.private_category,
    Club.thread_of_a_private_channel,
    Club.private_thread,
]
IN_MANY_REQUESTS = [Club.many_let_in, Club.many_kept_out]


@pytest.mark.parametrize("hide", IN_ONE_REQUEST + IN_MANY_REQUESTS)
async def test_the_hall_is_private_when_it_is_made_and_when_it_is_made_again(world, club, hide):
    await hide(club)
    await club.sign_up()
    await club.start()
    club.assert_private_and_usable()

    await world.delete(world.hall)

    club.assert_private_and_usable()
    assert silenced(club.players[0], world.hall)


@pytest.mark.parametrize("hide", IN_ONE_REQUEST)
async def test_without_manage_roles_it_is_still_private_and_read_only(world, club, hide):
    await hide(club)
    await club.sign_up()
    await world.bot_holds(WITHOUT_MANAGE_ROLES)
    await club.start()

    club.assert_private_and_usable()
    assert (
        silenced(club.players[0], world.hall)
        and "ask them not to type" not in club.trainer.panel.text
    )


@pytest.mark.parametrize("hide", IN_MANY_REQUESTS)
async def test_if_further_overwrites_are_refused_it_stays_shut_and_the_trainer_is_told(
    world, club, hide
):
    await hide(club)
    await club.sign_up()
    await world.bot_holds(WITHOUT_MANAGE_ROLES)
    await club.start()
    assert not world.threads and not club.exposed
    assert "as private as the lobby" in club.trainer.panel.text

    await world.bot_holds(permissions.ALL_NEEDED)

    club.assert_private_and_usable()


async def test_a_hall_whose_overwrites_are_refused_is_not_made_without_them(world, club):
    await club.private_category()
    await club.sign_up()
    world.fail("POST", "/guilds/*/channels", 403, 50013)
    await club.start()

    assert "as private as the lobby" in club.trainer.panel.text
    assert "Manage Roles" in club.trainer.panel.text
    for call in world.calls("POST", "/channels"):
        denied = {int(o["id"]) for o in call.json["permission_overwrites"] if o["deny"] & VIEW}
        assert denied == {world.guild.id}


async def test_a_writable_hall_is_private_too(world, club):
    await club.private_channel()
    await club.sign_up()
    await world.bot_holds(WITHOUT_MANAGE_ROLES & ~discord.Permissions(add_reactions=True))
    await club.start()

    club.assert_private_and_usable()
    assert "ask them not to type" in club.trainer.panel.text


@pytest.mark.parametrize("full", [False, True])
async def test_the_hall_is_in_the_lobbys_category_unless_that_is_full(world, club, full):
    await club.private_category()
    await club.sign_up()
    if full:
        world.fail("POST", "/guilds/*/channels", 400, 50035, times=1)
    await club.start()

    club.assert_private_and_usable()
    assert club.backend.channels[world.hall.id].parent_id == (None if full else club.category.id)
    assert silenced(club.players[0], world.hall)


async def test_an_age_restricted_lobby_asks_for_an_age_restricted_hall(world, club):
    await club.private_channel()
    await club.sign_up()
    # simcord has no such channels, so the bot's own copy is marked, and its call is only recorded.
    world.bot.get_channel(club.lobby.id).nsfw = True
    world.fail("POST", "/guilds/*/channels", 503)
    await club.start()

    assert world.calls("POST", "/channels")[0].json["nsfw"] is True


async def test_once_the_lobbys_channel_is_gone_a_new_hall_is_for_the_entrants_alone(world, club):
    await club.private_channel()
    await club.sign_up()
    await club.start()
    await world.delete(club.lobby)
    await club.trainer.slash("tournament panel", world.guild.create_text_channel("general"))
    assert not world.calls("PUT", f"/permissions/{club.players[0].id}")

    await world.delete(world.hall)

    club.assert_private_and_usable()


async def test_a_latecomer_from_a_private_thread_is_let_in(world, club):
    await club.private_thread()
    await club.sign_up()
    await club.start()
    late = world.member("Lou")
    club.backend.add_thread_member(club.lobby.id, late.id)

    await late.click(world.find("Join", club.lobby), "Join")

    assert late.sees(world.hall) and not club.exposed


async def test_the_hall_follows_a_lobby_that_is_opened_or_closed_later(world, club):
    await club.private_channel()
    await club.sign_up()
    await club.start()

    await world.set_overwrites(club.lobby, world.guild)
    assert silenced(club.outsider, world.hall)
    await world.set_overwrites(club.lobby, world.guild, view_channel=False)
    assert not club.outsider.sees(world.hall) and silenced(club.players[0], world.hall)


async def test_a_trainer_is_added_to_a_hall_of_over_a_hundred_overwrites_by_one_call(world, club):
    await club.many_let_in()
    await club.sign_up()
    await club.start()
    trainer, helper, before = club.trainer, world.member("Hal"), len(world.env.http_requests)

    question = await trainer.click(
        await trainer.choose(await trainer.open_more(), helper), "Make co-trainer"
    )
    await trainer.click(question, "Confirm")

    about_hall = f"/channels/{world.hall.id}"
    calls = [c.path for c in world.env.http_requests[before:] if c.path.startswith(about_hall)]
    assert calls == [f"{about_hall}/permissions/{helper.id}"]
    assert helper.may(world.hall, "send_messages")
