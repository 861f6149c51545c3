"""Serves the page on loopback, under an address that cannot be guessed."""

import mimetypes
import secrets
from collections.abc import Callable, Mapping
from itertools import chain, count
from typing import NamedTuple, Self, TypeVar

from aiohttp import web

from bot.demo.page.drawing import FILES, draw
from bot.demo.page.tab import Tab
from bot.demo.page.visitor import Visitor
from bot.demo.simulator.server import Simulator
from bot.demo.simulator.world import MODERATOR, Channel, User

T = TypeVar("T")

MAX_VISITORS = 50
MAX_NAME_LENGTH = 32
_PAGE_POLICY = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
# A file from the bot may style itself, and can neither run a script nor reach anything.
_ATTACHMENT_POLICY = "sandbox; default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class Choice(NamedTuple):
    """This is one way to start. `begin` fills a new server's channel for its first visitor.

    With `next_day`, its page has a button that calls that.
    """

    title: str
    about: str
    topic: str
    begin: Callable[[Channel, User], None]
    next_day: Callable[[Channel, User], None] | None = None


class Site:
    """Use with `async with`. With a `first` choice, `url` leads straight into that."""

    def __init__(
        self,
        simulator: Simulator,
        choices: Mapping[str, Choice],
        locales: Mapping[str, str],
        *,
        first: str | None = None,
        port: int | None = None,
    ) -> None:
        self._simulator, self._choices, self._locales = simulator, choices, locales
        self._first, self._port = first, port
        self._root = f"/{secrets.token_urlsafe(16)}/"
        self._visitors: dict[str, Visitor] = {}
        # Each server's first channel by its ID, and the choice that it began with.
        self._servers: dict[str, tuple[Channel, Choice]] = {}

    async def __aenter__(self) -> Self:
        app, root = web.Application(), self._root
        app.on_response_prepare.append(_add_headers)
        app.add_routes(
            [
                web.get(root.rstrip("/"), self._front),
                web.get(root, self._front),
                web.get(root + "start", self._start_page),
                web.post(root + "start", self._start),
                web.get(root + "join/{home}", self._join_page),
                web.post(root + "join/{home}", self._join),
                web.get(root + r"{name:page\.(css|js)}", self._static_file),
                web.get(root + "emojis/{emoji}", self._emoji),
                web.get(root + "{visitor}/", self._page),
                web.post(root + "{visitor}/next-day", self._next_day),
                web.get(root + "{visitor}/live", self._live),
                web.get(root + "{visitor}/files/{message}/{name}", self._attachment),
                web.get("/{rest:.*}", self._unknown),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self._port or 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}{root}"
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._runner.cleanup()

    async def _unknown(self, request: web.Request) -> web.Response:
        raise _not_found()

    async def _front(self, request: web.Request) -> web.Response:
        if self._first:
            raise self._begin(self._choices[self._first], {})
        raise web.HTTPSeeOther(self._root + "start")

    async def _start_page(self, request: web.Request) -> web.Response:
        return self._html("start", choices=self._choices, begun=self._servers)

    async def _start(self, request: web.Request) -> web.Response:
        form = await request.post()
        raise self._begin(_look_up(self._choices, str(form.get("choice"))), form)

    async def _join_page(self, request: web.Request) -> web.Response:
        home, choice = _look_up(self._servers, request.match_info["home"])
        return self._html("join", home=home, choice=choice)

    async def _join(self, request: web.Request) -> web.Response:
        home, _ = _look_up(self._servers, request.match_info["home"])
        user = self._new_user(await request.post())
        # A command names a member by name, so no two may share one.
        taken = {member.name.casefold() for member in home.guild.members}
        names = chain([user.name], (f"{user.name[: MAX_NAME_LENGTH - 3]} {n}" for n in count(2)))
        user.name = next(name for name in names if name.casefold() not in taken)
        raise self._add_visitor(user, home)

    def _begin(self, choice: Choice, form: Mapping[str, object]) -> web.HTTPSeeOther:
        user = self._new_user(form)
        guild = self._simulator.add_guild(user.locale)
        self._simulator.grant(guild, user, MODERATOR)
        home = self._simulator.add_channel(guild, "card-table", topic=choice.topic)
        self._servers[str(home.id)] = home, choice
        onward = self._add_visitor(user, home)
        choice.begin(home, user)
        return onward

    def _new_user(self, form: Mapping[str, object]) -> User:
        if len(self._visitors) >= MAX_VISITORS:
            raise web.HTTPConflict(text=f"A demo takes {MAX_VISITORS} people. Start it again.")
        name = " ".join(str(form.get("name", "")).split())[:MAX_NAME_LENGTH]
        locale = next((code for code in self._locales if code == form.get("locale")), "en-US")
        return self._simulator.add_user(name or "Guest", locale)

    def _add_visitor(self, user: User, home: Channel) -> web.HTTPSeeOther:
        home.guild.members.append(user)
        visitor = Visitor(user, home)
        self._visitors[visitor.key] = visitor
        return web.HTTPSeeOther(f"{self._root}{visitor.key}/")

    def _visitor(self, request: web.Request) -> Visitor:
        return _look_up(self._visitors, request.match_info["visitor"])

    def _html(self, template: str, **values: object) -> web.Response:
        page = draw(
            template, root=self._root, locales=self._locales, longest_name=MAX_NAME_LENGTH, **values
        )
        return web.Response(text=page, content_type="text/html")

    async def _page(self, request: web.Request) -> web.Response:
        visitor = self._visitor(request)
        return self._html("server", visitor=visitor, choice=self._choice_of(visitor))

    def _choice_of(self, visitor: Visitor) -> Choice:
        return self._servers[str(visitor.home.id)][1]

    async def _next_day(self, request: web.Request) -> web.Response:
        visitor = self._visitor(request)
        if next_day := self._choice_of(visitor).next_day:
            next_day(visitor.home, visitor.user)
        raise web.HTTPSeeOther(f"{self._root}{visitor.key}/")

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        visitor, socket = self._visitor(request), web.WebSocketResponse()
        await socket.prepare(request)
        await Tab(self._simulator, visitor, socket).serve()
        return socket

    async def _static_file(self, request: web.Request) -> web.Response:
        # Not by the machine's table of types: on Windows that can call a script plain text.
        name = request.match_info["name"]
        kind = "text/css" if name.endswith(".css") else "text/javascript"
        return web.Response(text=(FILES / name).read_text("utf-8"), content_type=kind)

    async def _emoji(self, request: web.Request) -> web.Response:
        picture = _look_up(self._simulator.emoji_pictures, request.match_info["emoji"])
        kept = {"Cache-Control": "max-age=86400"}
        return web.Response(body=picture, content_type="image/png", headers=kept)

    async def _attachment(self, request: web.Request) -> web.Response:
        message = self._visitor(request).find_message(request.match_info["message"])
        files = {file.name: file for file in message.attachments} if message else {}
        file = _look_up(files, request.match_info["name"])
        kind = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
        headers = {"Content-Security-Policy": _ATTACHMENT_POLICY}
        return web.Response(body=file.data, content_type=kind, headers=headers)


def _look_up(known: Mapping[str, T], key: str) -> T:
    if key not in known:
        raise _not_found()
    return known[key]


def _not_found() -> web.HTTPNotFound:
    return web.HTTPNotFound(text="Nothing is here. Open the whole address that the demo printed.")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.setdefault("Content-Security-Policy", _PAGE_POLICY)
    response.headers["Referrer-Policy"] = "no-referrer"
