"""Each language is one `.po` file in `bot/wording/locales`."""

from collections.abc import Callable
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LOCALES = Path(__file__).with_name("locales")
ENGLISH = "en"


class Language:
    """Name an instance `_`, so that `pybabel extract` finds the sentences given to it."""

    def __init__(
        self, code: str, translations: NullTranslations, rewrite: Callable[[str], str] = str
    ) -> None:
        self.code = code
        self.locale = Locale.parse(code, sep="-")
        self._translations = translations
        self._rewrite = rewrite

    def rewritten(self, rewrite: Callable[[str], str]) -> "Language":
        """`rewrite` gets each sentence before its placeholders are filled, so no user's text."""
        return Language(self.code, self._translations, cache(rewrite))

    def __call__(self, message: str, /, **values: object) -> str:
        """Translate a whole sentence, then fill in its `{named}` placeholders."""
        return self._rewrite(self._translations.gettext(message)).format_map(values)

    def ngettext(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Translate a sentence whose form depends on `{count}`."""
        sentence = self._rewrite(self._translations.ngettext(one, many, count))
        return sentence.format(count=count, **values)


@cache
def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))


@cache
def language_for(locale: str) -> Language:
    """Return the language for a Discord locale such as `nl` or `es-419`, or else English."""
    known = (code for code in (locale, locale.partition("-")[0]) if code in languages())
    language = next(known, ENGLISH)
    if language != locale:
        return language_for(language)
    if language == ENGLISH:
        return Language(language, NullTranslations())
    compiled = BytesIO()
    with (LOCALES / f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    return Language(language, GNUTranslations(BytesIO(compiled.getvalue())))
