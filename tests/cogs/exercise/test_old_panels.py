"""An old panel of other play must not show an entrant a round that other rules decided."""

import pytest

from tests.card_nights import begun
from tests.playing import dealt_table, play_out, to_play


@pytest.mark.parametrize("kind", ["casual game", "card night"])
@pytest.mark.parametrize("verb", ["play", "refresh"])
async def test_an_entrants_old_panel_shows_no_round(world, kind, verb):
    players = (
        await dealt_table(world) if kind == "casual game" else (await begun(world, games=1))[1]
    )
    for player in players:
        await player.slash("hand")
    player = to_play(players)
    panel, old_button = player.panel, player.panel.id_with(verb)
    await play_out(players)
    elsewhere = world.guild.create_text_channel("course")
    await world.member("Tess", manage_events=True).slash("tournament create", elsewhere)
    await player.click(world.find("Join", elsewhere), "Join")

    answer = await player.press(panel, old_button)

    assert "wins round" not in answer.text and not set("♣♠♦♥") & set(answer.everything)
