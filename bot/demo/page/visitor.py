"""Tracks a person at the page: where they are, what they see, and which message is newest."""

import secrets
from dataclasses import dataclass, field

from bot.demo.simulator.world import Channel, Message, User

# One move may both post a message and edit another, in either order. The post is the news.
HEAD_START_SECONDS = 2


@dataclass(eq=False)
class Visitor:
    """`key` is in their page's address, and whoever has it sees what they see."""

    user: User
    home: Channel
    key: str = field(default_factory=lambda: secrets.token_urlsafe(12))
    opened: Channel | None = None
    dismissed: set[int] = field(default_factory=set)
    # By channel, the last message that was there while they looked.
    read: dict[int, int] = field(default_factory=dict)
    # By message, when they last made it change by a press.
    pressed: dict[int, float] = field(default_factory=dict)

    @property
    def channel(self) -> Channel:
        """Return the open channel. Whoever loses access to a thread falls back to its parent."""
        wanted = self.opened, self.opened and self.opened.parent
        return next((c for c in wanted if c and c.open_to(self.user)), self.home)

    def channels(self) -> list[Channel]:
        """Return the visible channels, each followed by its threads."""
        visible = (c for c in self.home.guild.channels.values() if c.open_to(self.user))
        return sorted(visible, key=lambda channel: ((channel.parent or channel).id, channel.id))

    def find_channel(self, channel: str) -> Channel | None:
        return next((each for each in self.channels() if str(each.id) == channel), None)

    def find_message(self, message: str) -> Message | None:
        everything = (m for channel in self.channels() for m in self.messages(channel))
        return next((each for each in everything if str(each.id) == message), None)

    def messages(self, channel: Channel) -> list[Message]:
        return [m for m in channel.seen_by(self.user) if m.id not in self.dismissed]

    def unread(self, channel: Channel) -> list[Message]:
        return [m for m in self.messages(channel) if m.id > self.read.get(channel.id, 0)]

    def mentions(self, channel: Channel) -> list[Message]:
        return [message for message in self.unread(channel) if self.user.id in message.pinged]

    def newest(self, messages: list[Message]) -> Message | None:
        """Return the message that last appeared or answered a press.

        Other edits count only on the last private message, since an older one is edited just to
        retire it.
        """
        private = next((message for message in reversed(messages) if message.viewer), None)

        def last_activity(message: Message) -> float:
            edited = message.changed_at - HEAD_START_SECONDS if message is private else 0
            return max(message.made_at, edited, self.pressed.get(message.id, 0))

        return max(messages, key=last_activity, default=None)
