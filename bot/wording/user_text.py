"""Make what people type safe to store, show and compare."""

import re
import unicodedata

# Persian, Indian scripts and emoji need these.
_JOINERS = "\u200c\u200d"
# Letters and signs that are drawn as empty space, and code points that are reserved for such.
_BLANKS = re.compile(
    "[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159"
    "\U000e0000\U000e0002-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff]"
)
# These change how the character before them is drawn. After a Latin letter they do nothing but
# make two names that look alike differ. The exception is the key in an emoji such as 1️⃣.
_WITHOUT_EFFECT = re.compile(
    "(?<![^\0-\u024f])(?<![©®])"
    "[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]+(?!\u20e3)"
)
# More accents than this on one letter run over the lines above and below.
_MOST_MARKS = 4


def comparable(text: str) -> str:
    """Remove capitals, accents and surrounding quotation marks."""
    letters = unicodedata.normalize("NFKD", text.strip(" \"'`“”‘’„«»")).casefold().replace("’", "'")
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


def clean_line(text: str) -> str:
    """Return one line of visible words, which is empty if nothing in the text can be seen."""
    words = _without_hidden(" ".join(text.split())).split()
    return unicodedata.normalize("NFC", " ".join(word for word in words if _is_visible(word)))


def clean_lines(text: str) -> str:
    return "\n".join(map(clean_line, text.splitlines())).strip()


def readable(text: str) -> str:
    """Prepare text that may never have been cleaned, such as a role's name, for display."""
    if text.isascii() or text.isspace():
        return text
    shown = _without_hidden(text)
    return shown if _is_visible(shown) else "?"


def isolate(text: str) -> str:
    """Keep right-to-left text from reordering the sentence around it."""
    if text.isascii() or not any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        return text
    return f"\u2068{text}\u2069"


def _without_hidden(text: str) -> str:
    kept, marks = [], 0
    for char in _BLANKS.sub(" ", text):
        category = unicodedata.category(char)
        if category in ("Mn", "Me") or char in _JOINERS:
            marks += 1
            if marks <= _MOST_MARKS:
                kept.append(char)
        elif category not in ("Cc", "Cf", "Cs") or char == "\n":
            marks = 0
            kept.append(char)
    return _WITHOUT_EFFECT.sub("", "".join(kept))


def _is_visible(text: str) -> bool:
    # An emoji that is newer than this Python is "unassigned".
    categories = map(unicodedata.category, text)
    return any(category[0] in "LNPS" or category == "Cn" for category in categories)
