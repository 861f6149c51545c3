"""Nothing that a player can see before the reveal, after any click, gives the secret away."""

import json
import re
from collections import defaultdict

from engine.sheets import CLASSIC
from tests.playing import agree_on, move_on, open_exercise, play_out
from tests.world import CARD_LABELS, Member

# Sheets 3, 6 and 7 have no thumbs.
WITHOUT_THUMBS = (3, 6, 7)
HINTS = re.compile(
    r"\b(sheets?|differ(s|ent\w*|ences?)?|secret|other rules|own rules|spoiler|reveal\w*|clash\w*"
    r"|culture|debrief|trump\w*)\b",
    re.I,
)


def watch(world, players, monkeypatch):
    """Return what each player has seen so far, as (thread name, text) pairs."""
    seen = defaultdict(set)
    answer = Member._answer

    def look(member, result):
        for channel in (world.channel, *world.halls, *world.threads):
            for player in filter(lambda p: p.sees(channel), players):
                seen[player].add((channel.name, channel.name))
                seen[player] |= {
                    (channel.name, m.everything) for m in world.messages(channel, player)
                }
        return answer(member, result)

    monkeypatch.setattr(Member, "_answer", look)
    return seen


async def poke_around(world, player):
    for command in ("help", "rules", "hand", "stats", "table start", "table stop"):
        await player.slash(command)
    await player.slash("rules", world.hall if not world.threads else player.thread)
    await player.show_hand()


async def test_no_player_meets_another_sheet_another_tables_play_or_a_hint(world, monkeypatch):
    world.allow_slow_work()
    trainer, players = await open_exercise(world, 21, table_size=3)
    seen = watch(world, players, monkeypatch)
    home = await move_on(world, trainer, players)
    for group in home:
        for player in group:
            await player.slash("rules", player.thread)
        await poke_around(world, group[0])
        for _ in range(3):
            player = next(p for p in group if p.panel.playable)
            await player.click(player.panel, player.panel.playable[0])
        await group[0].click(group[0].panel, "Why did it win?")
    company = {player: set(group) for group in home for player in group}
    for _ in range(2):
        for group in await move_on(world, trainer, players):
            await poke_around(world, group[0])
            await play_out(group)
            await group[1].click(group[1].panel, "Take the pile")
            await group[2].click(group[2].panel, "Object")
            await agree_on(group, group[0])
            for player in group:
                company[player] |= set(group)
    await trainer.slash("tournament next")
    question = await players[0].click(players[0].panel, "Answer the survey")
    for _ in range(4):
        await players[0].click(question, question.labels[-1])
    await trainer.slash("tournament next")

    for message in world.messages(world.hall):
        assert not any(card in message.everything for card in CARD_LABELS)
    for number, group in enumerate(home, 1):
        own = CLASSIC[number - 1]
        assert any(f"{own.title}\nThe cards" in text for _, text in seen[group[0]])
        for player in group:
            strangers = re.compile(
                "|".join(rf"\b{p.name}\b" for p in players if p not in company[player])
            )
            for place, text in seen[player]:
                assert not HINTS.search(text)
                assert set(re.findall(r"(?i)kwikslag\b(?![-_])", text)) <= {own.title, "Kwikslag"}
                if re.search(r"(?i)thumb|bye|\bace\b", text):
                    assert place == f"Table {number} · Practice"
                    assert (
                        f"Ace is {'lowest' if own.rules.ace == 'highest' else 'highest'}"
                        not in text
                    )
                if number in WITHOUT_THUMBS:
                    assert not re.search("(?i)thumb|bye", text)
                if any(card in text for card in CARD_LABELS):
                    assert not strangers.search(text)


async def test_commands_and_status_give_no_hint(world):
    for command in world.env.backend.commands[None].values():
        descriptions = re.findall(r'"description": "([^"]*)"', json.dumps(command))
        assert descriptions
        assert not re.search(rf"{HINTS.pattern}|thumb|\bace\b", " ".join(descriptions), re.I)
        if command["name"] in ("server", "tournament"):
            assert int(command["default_member_permissions"])
        else:
            assert not HINTS.search(json.dumps(command["name"]))
    assert world.bot.activity is None
