import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.demo.page import markup
from bot.demo.page.visitor import Visitor
from bot.demo.simulator.world import PRIVATE_THREAD, Channel, Guild, User
from bot.platform.markup import escape

ANN = User("<Ann>", id=7)
GUILD = Guild(1, User("Bot"), members=[ANN])
HOME = Channel(GUILD, "cards", id=2)
GUILD.channels = {2: HOME, 3: Channel(GUILD, "Table 2", PRIVATE_THREAD, HOME, id=3)}
VISITOR = Visitor(ANN, HOME)


@pytest.mark.parametrize(
    ("source", "drawn"),
    [
        ("**a** *b* `/c`", "<strong>a</strong> <em>b</em> <code>/c</code>"),
        ("-# a", '<div class="line small">a</div>'),
        ("#1 Ann", '<div class="line ">#1 Ann</div>'),
        ("<@7>", "@&lt;Ann&gt;"),
        ("<#2>", 'data-channel="2">#cards</a>'),
        ("<#3>", ">#unknown<"),
        ("<:Ace_of_clubs:5>", 'src="../emojis/5" alt="Ace of clubs"'),
        ("<t:60:R>", '<time data-at="60" data-style="R">'),
        ("[T](https://discord.com/channels/1/3)", '<a href="#" data-do="open" data-channel="3">T'),
        ("<https://example.org/?a&b>", '<a href="https://example.org/?a&amp;b"'),
        ("[x](javascript:alert(1)) <b>", ">[x](javascript:alert(1)) &lt;b&gt;<"),
    ],
)
def test_discords_markup_becomes_html(source, drawn):
    assert drawn in markup.text(source, VISITOR)


@given(st.text("ab1 .:/-+#*_~`|<>[]()&;!\\", min_size=1).map(str.strip))
def test_what_the_bot_escapes_is_shown_as_it_was_typed(typed):
    drawn = re.fullmatch('<div class="line ">([^<>]*)</div>', markup.text(escape(typed), VISITOR))

    assert html.unescape(drawn[1]).replace("\u200b", "") == typed
