import pytest

from bot.matches.records import Match
from bot.platform.requests.guards import Who
from bot.platform.requests.router import RoutedCog, button
from cogs.exercise.screens.setup import Part
from engine.exercise.events import Section
from tests.playing import open_exercise


def router_of(world):
    return world.bot.get_cog("PlayCog").router


async def test_a_button_is_for_owners_only_by_default(world):
    class Careless(RoutedCog):
        @button("careless")
        async def press(self, request, match: Match):
            await request.say("Pressed")

    Careless(router_of(world))
    trainer, (ann, *_) = await open_exercise(world)
    lobby = world.find("Join")
    careless = lobby.id_of("Join").replace("join", "careless")

    assert "trainers can" in (await ann.press(lobby, careless)).text
    assert (
        "trainers can"
        in (await world.member("Mod", manage_events=True).press(lobby, careless)).text
    )
    assert (await trainer.press(lobby, careless)).text == "Pressed"


async def test_no_guarded_button_does_anything_for_a_player(world):
    _, (ann, *_) = await open_exercise(world)
    lobby, before = world.find("Join"), world.state
    match = lobby.id_of("Join").split(":")[2]
    samples = {Match: match, int: str(ann.id), int | None: "0", str: "Ann", Section: "sheets"}
    samples[Part] = "discussion"
    exercise = world.bot.manager.policy(*world.bot.manager.live())
    routes = {verb: r for (verb, kind), r in router_of(world).routes.items() if kind is exercise}
    guarded = {verb: route for verb, route in routes.items() if route.who is not Who.ANYONE}

    assert {"next", "sheets", "revealed", "report", "takeover", "close"} <= set(guarded)
    for verb, route in guarded.items():
        pressed = ":".join(("k1", verb, *(samples[each] for each in route.types)))
        assert "trainers can" in (await ann.press(lobby, pressed)).text, verb
    assert world.state is before


@pytest.mark.parametrize("verb", ["deal", "begin", "solo", "meant"])
async def test_a_button_of_another_kind_or_an_earlier_release_says_how_to_go_on(world, verb):
    trainer, _ = await open_exercise(world)
    lobby, before = world.find("Join"), world.state

    answer = await trainer.press(lobby, lobby.id_of("Join").replace("join", verb))

    assert answer.private and "no longer works" in answer.text
    assert world.state is before


async def test_a_second_handler_for_a_verb_fails_at_start_up(world):
    class Twin(RoutedCog):
        @button("play", Who.ANYONE)
        async def press(self, request, match: Match): ...

    with pytest.raises(ValueError, match="'play' has two handlers"):
        Twin(router_of(world))


async def test_a_guard_with_no_match_to_check_fails_at_start_up(world):
    class Unchecked(RoutedCog):
        @button("unchecked")
        async def press(self, request, no_match: int): ...

    with pytest.raises(TypeError, match="must take a Match"):
        Unchecked(router_of(world))
