"""Enforces Discord's rate limits, and its limits on the size of what is sent."""

import time
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Sized
from typing import Any

Json = dict[str, Any]

ROW, TEXT_FIELD, MEMBER_MENU, LABEL = 1, 4, 5, 18
GLOBAL_PER_SECOND = 50
# (calls, seconds) for each channel. Discord publishes none of these: they are the
# figures that bot authors report. Other routes are held to the global limit alone.
ROUTE_LIMITS = {
    "send_message": (5, 5),
    "edit_message": (5, 5),
    "delete_message": (5, 1),
}
# All calls by one interaction's token share a limit, and so do all follow-ups in one channel.
TOKEN_LIMIT = 5, 2
FOLLOW_UP_LIMIT = 30, 60
MAX_OVERWRITES = 100
# These hold for a whole server, and adding and removing members share theirs.
SERVER_LIMITS = {
    "create_thread": ("threads", 50, 300),
    "add_member": ("thread members", 6, 5),
    "remove_member": ("thread members", 6, 5),
}


class ApiError(Exception):
    def __init__(
        self,
        status: int,
        code: int,
        message: str,
        headers: dict[str, str] | None = None,
        **more: object,
    ) -> None:
        super().__init__(message)
        self.status = status
        self.body = {"code": code, "message": message, **more}
        self.headers = headers or {}


def too_fast(wait: float, scope: str, headers: dict[str, str] | None = None) -> ApiError:
    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
    common = {"Via": "1.1 google", "Retry-After": str(int(wait) + 1), "X-RateLimit-Scope": scope}
    if scope == "global":
        common["X-RateLimit-Global"] = "true"
    more = {"retry_after": round(wait + 0.0005, 3), "global": scope == "global"}
    return ApiError(429, 0, "You are being rate limited.", common | (headers or {}), **more)


class RateLimits:
    def __init__(self) -> None:
        self._last_second: deque[float] = deque()
        self._follow_ups: defaultdict[int, deque[float]] = defaultdict(deque)
        self._windows: dict[Hashable, tuple[float, int]] = {}

    def spend_global(self) -> None:
        """Count a call in a sliding second, which is the strictest reading of "50 a second"."""
        _spend_in_sliding_window(self._last_second, GLOBAL_PER_SECOND, 1, "global")

    def spend_follow_up(self, channel: int, calls: int, seconds: float) -> None:
        """No header announces this limit, since it is shared by every token in the channel."""
        _spend_in_sliding_window(self._follow_ups[channel], calls, seconds, "shared")

    def spend(self, route: str, resource: Hashable, calls: int, seconds: float) -> dict[str, str]:
        """Counts a call in its bucket's window, and returns the headers that describe it."""
        now = time.monotonic()
        ends, used = self._windows.get((route, resource), (now, 0))
        if ends <= now:
            ends, used = now + seconds, 0
        self._windows[route, resource] = ends, used + 1
        headers = {
            "X-RateLimit-Bucket": route,
            "X-RateLimit-Limit": str(calls),
            "X-RateLimit-Remaining": str(max(0, calls - used - 1)),
            "X-RateLimit-Reset": f"{time.time() + ends - now:.3f}",
            "X-RateLimit-Reset-After": f"{ends - now + 0.0005:.3f}",
        }
        if used >= calls:
            raise too_fast(ends - now, "user", headers)
        return headers


def _spend_in_sliding_window(made: deque[float], calls: int, seconds: float, scope: str) -> None:
    now = time.monotonic()
    while made and made[0] <= now - seconds:
        made.popleft()
    if len(made) >= calls:
        raise too_fast(made[0] + seconds - now, scope)
    made.append(now)


def require(holds: object, what: str) -> None:
    if not holds:
        raise ApiError(400, 50035, f"Invalid Form Body: {what}")


def check_length(text: Sized | None, most: int, what: str, least: int = 0) -> int:
    length = len(text or "")
    require(least <= length <= most, f"{what} has length {length}, not {least} to {most}")
    return length


def check_message(body: Json) -> None:
    check_length(body.get("content"), 2000, "content")
    check_length(str(body.get("nonce", "")), 25, "nonce")
    check_length(body.get("embeds"), 10, "embeds")
    require(sum(map(_check_embed, body.get("embeds") or ())) <= 6000, "embeds exceed 6000 in all")
    check_length((body.get("allowed_mentions") or {}).get("users"), 100, "allowed_mentions.users")
    check_length(body.get("uploads"), 10, "files")
    require(all(len(file.data) <= 10 << 20 for file in body.get("uploads", ())), "a file's size")
    ids: list[str] = []
    for row in (part for part in nested(body.get("components")) if part["type"] == ROW):
        items = row["components"]
        check_length(items, 5 if all(item["type"] == 2 for item in items) else 1, "a row", least=1)
        for item in items:
            _check_component(item)
            ids += [item["custom_id"]] if "custom_id" in item else []
    require(len(ids) == len(set(ids)), "a custom_id is used twice")


def check_layout(message: Json, layout: bool) -> None:
    """Check a message as it is after a call. Components V2 rule out content and embeds."""
    if not layout:
        check_length(message["components"], 5, "rows")
        require(all(row["type"] == ROW for row in message["components"] or ()), "not a row")
        return
    require(not (message["content"] or message["embeds"]), "content or embeds in a layout")
    parts = list(nested(message["components"]))
    check_length(parts, 40, "components", least=1)
    check_length("".join(part.get("content", "") for part in parts), 4000, "a layout's text")


def nested(components: Iterable[Json] | None) -> Iterator[Json]:
    for component in components or ():
        yield component
        yield from nested(component.get("components"))


def check_modal(body: Json) -> None:
    check_length(body.get("title"), 45, "title", least=1)
    check_length(body.get("custom_id"), 100, "custom_id", least=1)
    check_length(body.get("components"), 5, "components", least=1)
    for label in body["components"]:
        field = label["component"]
        check_length(label["label"], 45, "a field's label", least=1)
        check_length(label.get("description"), 100, "a field's description")
        check_length(field.get("value"), field.get("max_length", 4000), "a field's value")


def check_command(command: Json) -> None:
    check_length(command["name"], 32, "name", least=1)
    require(command["name"] == command["name"].lower(), "a name is not in lower case")
    for text in (command["description"], *command.get("description_localizations", {}).values()):
        check_length(text, 100, "description", least=1)
    check_length(command.get("choices"), 25, "choices")
    check_length(command.get("options"), 25, "options")
    for option in command.get("options", ()):
        check_command(option)


def _check_embed(embed: Json) -> int:
    check_length(embed.get("fields"), 25, "fields")
    return (
        check_length(embed.get("title"), 256, "title")
        + check_length(embed.get("description"), 4096, "description")
        + check_length(embed.get("footer", {}).get("text"), 2048, "footer")
        + check_length(embed.get("author", {}).get("name"), 256, "author")
        + sum(
            check_length(field["name"], 256, "a field's name")
            + check_length(field["value"], 1024, "a field")
            for field in embed.get("fields", ())
        )
    )


def _check_component(item: Json) -> None:
    check_length(item.get("label"), 80, "label")
    require(item["type"] != 2 or item.get("label") or item.get("emoji"), "an empty button")
    check_length(item.get("placeholder"), 150, "placeholder")
    if "url" not in item:
        check_length(item.get("custom_id"), 100, "custom_id", least=1)
    if item["type"] == 3:
        check_length(item.get("options"), 25, "options", least=1)
        for option in item["options"]:
            for key in ("label", "value", "description"):
                check_length(option.get(key), 100, f"an option's {key}")
