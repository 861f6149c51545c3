"""Reading what is typed, by the commands that the real bot registers."""

import re
from pathlib import Path

import pytest

from bot.demo.page.commands import Commands, InputError
from bot.demo.simulator.world import MODERATOR, Channel, Guild, User
from tests.world import open_world

ROOT = Path(__file__).parents[3]
ANN = User("Ann Lee")
REGISTERED = []


@pytest.fixture
async def commands(tmp_path):
    if not REGISTERED:
        async with open_world(tmp_path / "bot.db") as world:
            tree = world.bot.tree
            REGISTERED.extend(command.to_dict(tree) for command in tree.get_commands())
    guild = Guild(1, User("Bot"), members=[ANN])
    guild.grant(ANN, MODERATOR)
    return Commands(REGISTERED, ANN, Channel(guild, "cards"))


@pytest.mark.parametrize(
    ("typed", "words", "values"),
    [
        ("/table start computers:3", "table start", {"computers": 3}),
        ("/Table  START Sets: 2 level:Hard ", "table start", {"sets": 2, "level": "hard"}),
        (
            "/tournament open name:Round two: the cup starts:friday 20:00 repeat:weekly",
            "tournament open",
            {"name": "Round two: the cup", "starts": "friday 20:00", "repeat": "weekly"},
        ),
        ("/tournament report names:True", "tournament report", {"names": True}),
        ("/stats player:@ann lee", "stats", {"player": ANN}),
        ("/server language automatic", "server language", {"language": "automatic"}),
    ],
)
def test_a_command_is_read_as_people_type_it(commands, typed, words, values):
    assert commands.read(typed) == (words, values)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("/", "Type / to see them all"),
        ("/xyzzy", "Type / to see them all"),
        ("/table", "Did you mean /table start, /table leave"),
        ("/start", "Did you mean /table start?"),
        ("/tabel start sets:1", "Did you mean /table start?"),
        ("/table start computer:3", "Did you mean “computers”?"),
        ("/tournament open name:Cup game:3", "Did you mean “games”?"),
        ("/table start 3", "It takes sets:, computers: or level:"),
        ("/table start computers:9", "a whole number from 0 to 5"),
        ("/table start computers:three", "a whole number from 0 to 5"),
        ("/table start level:expert", "easy, normal or hard"),
        ("/table start sets:1 sets:2", "given twice"),
        ("/table remove", "needs player:"),
        ("/table remove player:Bob", "takes Ann Lee"),
        ("/tournament open name:", "has no value"),
        ("/tournament open name:" + "x" * 61, "at most 60 characters"),
    ],
)
def test_a_mistake_gets_its_hint(commands, typed, hint):
    with pytest.raises(InputError, match=re.escape(hint)):
        commands.read(typed)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("/table st", ["/table start ", "/table stop "]),
        ("/table start sets:1 l", ["/table start sets:1 level:"]),
        ("/table start level:h", ["/table start level:hard "]),
        ("/table start level:hard sets:2 ", ["/table start level:hard sets:2 computers:"]),
        ("/tournament open name:The cup rep", ["/tournament open name:The cup repeat:"]),
        ("/stats player:", ["/stats player:Ann Lee "]),
    ],
)
def test_suggestions_complete_what_was_typed(commands, typed, offered):
    assert [suggestion.text for suggestion in commands.suggestions(typed)] == offered


def test_every_example_in_the_manual_can_be_typed(commands):
    pages = (path.read_text() for path in (ROOT / "README.md", *ROOT.glob("docs/*.md")))
    example = re.compile(r"(?:`|^)(/[a-z -]+ [a-z_]+:[^`\n]+)", re.MULTILINE)
    examples = [found for page in pages for found in example.findall(page)]

    assert len(examples) > 5
    assert all(commands.read(typed)[1] for typed in examples)
