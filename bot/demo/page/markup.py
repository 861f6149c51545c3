"""Turns Discord's markup into HTML. Unlike Markdown, it works by line and not by paragraph."""

import re
from collections.abc import Sequence

from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from markupsafe import Markup

from bot.demo.page.visitor import Visitor
from bot.demo.simulator.world import Role, User

_LINE = re.compile(r"(?:(#{1,3}|-#|>|-) )?(.*)")
_LINE_CLASSES = {"#": "h1", "##": "h2", "###": "h3", "-#": "small", ">": "quote", "-": "item"}
_TAG = re.compile(
    r"<(?:@&?(?P<user>\d+)|#(?P<channel>\d+)|:(?P<name>\w+):(?P<emoji>\d+)"
    r"|/(?P<command>[a-z -]+):\d+|t:(?P<time>\d{1,12})(?::(?P<style>[tTdDfFR]))?)>"
)
_CHANNEL_LINK = re.compile(r"https://discord\.com/channels/\d+/(\d+)")


def text(source: str, visitor: Visitor) -> Markup:
    lines = filter(None, map(_LINE.fullmatch, source.strip().split("\n")))
    return Markup().join(
        Markup('<div class="line {}">{}</div>').format(
            _LINE_CLASSES.get(line[1], ""), inline(line[2], visitor)
        )
        for line in lines
    )


def inline(source: str, visitor: Visitor) -> Markup:
    return Markup(_MARKDOWN.renderInline(source, {"visitor": visitor}))


def emoji(name: str, number: str) -> Markup:
    picture = Markup('<img class="emoji" src="../emojis/{}" alt="{}">')
    return picture.format(number, name.replace("_", " "))


def _read_tag(state: StateInline, silent: bool) -> bool:
    tag = _TAG.match(state.src, state.pos, state.posMax)
    if tag is None:
        return False
    if not silent:
        state.push("html_inline", "", 0).content = str(_draw_tag(tag, state.env["visitor"]))
    state.pos = tag.end()
    return True


def _draw_tag(tag: re.Match[str], visitor: Visitor) -> Markup:
    if tag["emoji"]:
        return emoji(tag["name"], tag["emoji"])
    if tag["time"]:
        time = Markup('<time data-at="{}" data-style="{}"></time>')
        return time.format(tag["time"], tag["style"] or "f")
    if tag["command"]:
        link = Markup('<a class="mention" href="#" data-do="fill" data-text="/{0} ">/{0}</a>')
        return link.format(tag["command"])
    if tag["user"]:
        guild = visitor.home.guild
        named: list[User | Role] = [*guild.members, *guild.plain_roles]
        names = (each.name for each in named if str(each.id) == tag["user"])
        return Markup('<bdi class="mention">@{}</bdi>').format(next(names, "unknown-user"))
    if channel := visitor.find_channel(tag["channel"]):
        link = Markup('<a class="mention" href="#" data-do="open" data-channel="{}">#{}</a>')
        return link.format(channel.id, channel.name)
    return Markup('<span class="mention">#unknown</span>')


def _open_link(
    renderer: RendererHTML, tokens: Sequence[Token], at: int, options: OptionsDict, env: EnvType
) -> str:
    """A link to one of Discord's channels stays on this page."""
    address = str(tokens[at].attrs["href"])
    if channel := _CHANNEL_LINK.match(address):
        return str(Markup('<a href="#" data-do="open" data-channel="{}">').format(channel[1]))
    return str(Markup('<a href="{}" target="_blank">').format(address))


_MARKDOWN = MarkdownIt("zero").enable(
    ["escape", "backticks", "emphasis", "strikethrough", "link", "autolink"]
)
_MARKDOWN.inline.ruler.before("autolink", "tag", _read_tag)
_MARKDOWN.add_render_rule("link_open", _open_link)
