"""Find time zones by their country or city, in any of the bot's languages."""

import re
from datetime import date, datetime
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from bot.wording.language import language_for, languages
from bot.wording.user_text import comparable
from engine.errors import Reason, require

# What people call these countries, and Babel does not.
_NICKNAMES = {"US": ("USA",), "GB": ("UK", "England", "Scotland", "Wales"), "NL": ("Holland",)}


class _Zone(NamedTuple):
    id: str
    names: set[str]
    # Its offset and abbreviation in January and in July.
    clocks: tuple[str, ...]


def matching_zones(typed: str) -> list[str]:
    """Return the zones with this abbreviation, or else with a word that starts like this."""
    wanted, zones = _words(typed), _zones()
    if abbreviated := [z.id for z in zones if any(c.endswith(f" {wanted}") for c in z.clocks)]:
        return abbreviated
    found = [zone for zone in zones if any(f" {wanted}" in f" {name}" for name in zone.names)]
    return [zone.id for zone in sorted(found, key=lambda zone: wanted not in zone.names)]


def read_zone(typed: str) -> str:
    """Find a zone by its ID or the end of that, or by a name whose zones all keep the same time."""
    # Discord may send the label of a choice instead of its value.
    wanted = _words(typed.rpartition("·")[2])
    ids = [zone for zone in _ids() if wanted in _endings(zone)]
    if len(ids) == 1:
        return ids[0]
    named = [zone for zone in _zones() if wanted in zone.names]
    require(len({zone.clocks for zone in named}) == 1, Reason.NO_SUCH_ZONE)
    return named[0].id


def zone_label(zone: str, now: float, locale: Locale) -> str:
    """Return a label such as `20:00 · Wien, Österreich · Europe/Vienna`."""
    clock = f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"
    place = ", ".join(dict.fromkeys(_place(zone, locale)))
    return f"{clock} · {place[: 89 - len(zone)]} · {zone}"


def _place(zone: str, locale: Locale) -> list[str]:
    city = locale.time_zones.get(zone, {}).get("city") or zone.rpartition("/")[2].replace("_", " ")
    country = locale.territories.get(get_global("zone_territories").get(zone, ""))
    return [city, country] if country else [city]


@cache
def _ids() -> list[str]:
    """Keep only the zones named for a place, since `EST` would not follow daylight saving."""
    return [*sorted(z for z in available_timezones() if "/" in z and "Etc/" not in z), "UTC"]


@cache
def _zones() -> list[_Zone]:
    """List each zone once. Those that Windows offers come first, as most people live in them."""
    aliases = {**get_global("zone_aliases"), "UTC": "UTC"}
    main = {aliases.get(zone, zone) for zone in get_global("windows_zone_mapping").values()}
    seasons = [datetime(date.today().year, month, 1) for month in (1, 7)]
    zones: dict[str, _Zone] = {}
    for each in _ids():
        zone = aliases.get(each, each)
        if zone not in zones:
            names = [n for code in languages() for n in _place(zone, language_for(code).locale)]
            names += _NICKNAMES.get(get_global("zone_territories").get(zone, ""), ())
            clocks = (f"{day.replace(tzinfo=ZoneInfo(zone)):%z %Z}".lower() for day in seasons)
            zones[zone] = _Zone(zone, set(map(_words, names)), tuple(clocks))
        zones[zone].names.update(_endings(each))
    return sorted(zones.values(), key=lambda zone: (zone.id not in main, zone.id))


def _endings(zone: str) -> list[str]:
    parts = zone.split("/")
    return [_words(" ".join(parts[start:])) for start in range(len(parts))]


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", comparable(text)))
