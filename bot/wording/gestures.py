from collections.abc import Callable, Iterable

from engine.cards import Card
from engine.events import Gesture

GESTURES = {
    Gesture.UP: "⬆️",
    Gesture.DOWN: "⬇️",
    Gesture.YES: "👍",
    Gesture.NO: "👎",
    Gesture.PUZZLED: "🤔",
    Gesture.ANNOYED: "😤",
    Gesture.APPLAUSE: "👏",
}
# Not a finger, which beside a name would pass for pointing.
TAP = "👀"


def signs(shown: Iterable[Gesture | Card], write: Callable[[Card], str] = str) -> str:
    return "".join(GESTURES[s] if isinstance(s, Gesture) else TAP + write(s) for s in shown)
