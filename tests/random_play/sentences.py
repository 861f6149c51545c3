"""Finds the bot's sentences in a message, in whichever language it was written."""

import re
from string import Formatter

from bot.wording.language import language_for, languages

CARD = r"(?:10|[89JQKA])[♣♠♦♥]"
SUITS = {"clubs": "♣", "spades": "♠", "diamonds": "♦", "hearts": "♥"}
SUIT_WORDS = {
    language_for(code)(word): sign for code in languages() for word, sign in SUITS.items()
}
_FIELDS = {
    "card": CARD,
    "number": r"\d+",
    "rank": r"\d+",
    "score": r"\d+ \w+, \d+ \w+",
    "sign": "[♣♠♦♥]",
    "suit": "|".join(SUIT_WORDS),
}


class Sentence:
    def __init__(self, english):
        fields = {name: f"\0{name}\0" for _, name, _, _ in Formatter().parse(english) if name}
        forms = {language_for(code)(english, **fields) for code in languages()}
        # Otherwise a check would go blind when its sentence is reworded.
        assert len(forms) > 1, f"the catalogues no longer have {english!r}"
        self._forms = []
        for form in sorted(forms):
            parts = form.replace("**", "").replace("\u00a0", " ").split("\0")
            pattern = "".join(
                f"(?P<{part}>{_FIELDS.get(part, '.+')})" if place % 2 else re.escape(part)
                for place, part in enumerate(parts)
            )
            self._forms.append((max(parts[::2], key=len), re.compile(pattern)))

    def all_in(self, text):
        lines = text.splitlines()
        return [
            found
            for longest_part, pattern in self._forms
            if longest_part in text
            for line in lines
            if longest_part in line and (found := pattern.search(line))
        ]

    def is_in(self, text):
        return bool(self.all_in(text))


CONFIRM = Sentence("Confirm")
ROUND_WON = Sentence("{name} wins round {number} with {card}")
