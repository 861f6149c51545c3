"""Serves one open browser tab: sends it what its visitor sees, and carries out what they do."""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType, web

from bot.demo.page.commands import Commands, InputError
from bot.demo.page.drawing import draw
from bot.demo.page.visitor import Visitor
from bot.demo.simulator.interactions import MODAL, UPDATE, Interaction
from bot.demo.simulator.limits import Json
from bot.demo.simulator.server import Simulator
from bot.demo.simulator.world import Message

MAX_MESSAGE_LENGTH = 2000
# A move takes the bot several calls, which are drawn together.
DRAW_SECONDS = 0.02


class Tab:
    def __init__(
        self, simulator: Simulator, visitor: Visitor, socket: web.WebSocketResponse
    ) -> None:
        self._simulator, self._visitor, self._socket = simulator, visitor, socket
        # By message, which of its versions the tab has.
        self._drawn: dict[int, float] = {}
        self._shown: Json = {}
        self._form: Interaction | None = None

    async def serve(self) -> None:
        changed = asyncio.Event()
        self._simulator.watchers.add(changed)
        try:
            async with asyncio.TaskGroup() as tasks:
                following = tasks.create_task(self._redraw_on_change(changed))
                async for frame in self._socket:
                    if frame.type is WSMsgType.TEXT:
                        tasks.create_task(self._handle_action(frame.json()))
                following.cancel()
        finally:
            self._simulator.watchers.discard(changed)

    async def _send(self, **parts: object) -> None:
        with suppress(ConnectionError):
            await self._socket.send_json(parts)

    async def _redraw_on_change(self, changed: asyncio.Event) -> None:
        while True:
            changed.clear()
            await self._draw()
            await changed.wait()
            await asyncio.sleep(DRAW_SECONDS)

    async def _draw(self) -> None:
        visitor = self._visitor
        channel = visitor.channel
        messages = visitor.messages(channel)
        visitor.read[channel.id] = messages[-1].id if messages else 0
        changed = [m for m in messages if self._drawn.get(m.id) != m.changed_at]
        self._drawn = {message.id: message.changed_at for message in messages}
        newest = visitor.newest(messages)
        shown = {
            "parts": {name: draw(name, visitor=visitor) for name in ("channels", "topic", "ping")},
            "channel": channel.name,
            "writable": channel.writable_by(visitor.user),
            "order": [str(message.id) for message in messages],
            "newest": newest and str(newest.id),
        }
        if changed or shown != self._shown:
            self._shown = shown
            drawn = {m.id: draw("message", message=m, visitor=visitor) for m in changed}
            await self._send(view=shown | {"changed": drawn})

    async def _handle_action(self, action: Json) -> None:
        try:
            await self._do(action)
        except InputError as error:
            await self._send(hint=str(error))
        self._simulator.changed()

    async def _do(self, action: Json) -> None:
        simulator, visitor = self._simulator, self._visitor
        members = [*visitor.home.guild.members, simulator.bot]
        match action:
            case {"do": "open", "channel": channel}:
                if (found := visitor.find_channel(channel)) is None:
                    raise InputError("That channel is gone, or is not open to you.")
                visitor.opened = found
            case {"do": "dismiss", "message": message}:
                visitor.dismissed.add(self._message(message).id)
            case {"do": "press", "message": message, "id": button}:
                await self._wait_for_answer(
                    simulator.click(visitor.user, self._message(message), button)
                )
            case {"do": "menu"}:
                await self._send(dialog=draw("menu", menu=action, members=members))
            case {"do": "pick", "message": message, "id": menu, "member": picked}:
                member = next(each for each in members if str(each.id) == picked)
                await self._wait_for_answer(
                    simulator.pick(visitor.user, self._message(message), menu, member)
                )
            case {"do": "submit", "values": values} if self._form:
                await self._wait_for_answer(simulator.submit(self._form, values))
            case {"do": "type", "text": text}:
                await self._suggest(text)
            case {"do": "send", "text": text}:
                await self._enter(text)

    def _message(self, message: str) -> Message:
        if (found := self._visitor.find_message(message)) is None:
            raise InputError("That message is gone.")
        return found

    async def _wait_for_answer(self, interaction: Interaction) -> None:
        if not await interaction:
            raise InputError("This interaction failed: the bot did not answer in time.")
        if interaction.answer_type == MODAL:
            self._form = interaction
            await self._send(dialog=draw("form", form=interaction.answer_body))
        elif interaction.answer_type == UPDATE and interaction.original:
            self._visitor.pressed[interaction.original.id] = interaction.made_at

    def _commands(self) -> Commands:
        return Commands(self._simulator.commands[None], self._visitor.user, self._visitor.channel)

    async def _suggest(self, text: str) -> None:
        commands, visitor = self._commands(), self._visitor
        is_command = text.startswith("/") and len(text) <= MAX_MESSAGE_LENGTH
        found = commands.suggestions(text) if is_command else []
        value = commands.unfinished(text) if is_command else None
        if value and value.option.get("autocomplete"):
            words, option = value.command.words, value.option["name"]
            asked = self._simulator.suggest(
                visitor.user, visitor.channel, words, option, value.typed
            )
            if await asked:
                found += [
                    value.suggest(c["name"], c["value"]) for c in asked.answer_body["choices"]
                ]
        await self._send(suggestions={"typed": text, "html": draw("suggestions", found=found)})

    async def _enter(self, typed: str) -> None:
        """Send a command or a chat message. After an error the text stays in the box."""
        user, channel = self._visitor.user, self._visitor.channel
        if not channel.writable_by(user):
            raise InputError("You cannot write in this channel.")
        if len(typed) > MAX_MESSAGE_LENGTH:
            raise InputError(f"A message holds at most {MAX_MESSAGE_LENGTH} characters.")
        # Backticks come along when a command is copied from a manual's source.
        if (command := typed.strip("` ")).startswith("/"):
            words, values = self._commands().read(command)
            await self._send(taken=typed)
            await self._wait_for_answer(self._simulator.slash(user, channel, words, **values))
        elif typed.strip():
            self._simulator.say(user, channel, typed.strip())
            await self._send(taken=typed)
            with suppress(InputError):
                self._commands().read(f"/{command}")
                await self._send(hint=f"That went out as chat. The command is /{command}")
