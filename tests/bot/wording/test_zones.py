from zoneinfo import available_timezones

import pytest

from bot.wording.language import language_for, languages
from bot.wording.zones import matching_zones, read_zone, zone_label
from engine.errors import UserError

NAMES = {
    "America/New_York": ["America/New_York", " america/new york ", '"New York"', "Nueva York"],
    "America/Sao_Paulo": ["São Paulo", "sao paulo"],
    "America/Argentina/Buenos_Aires": ["Buenos Aires", "Argentinië"],
    "Europe/Zurich": ["Zürich", "ZURICH", "Suisse", "Schweiz"],
    "Europe/Vienna": ["Wien", "Wenen", "Vienne", "osterreich"],
    "Europe/Berlin": ["Germany", "Alemania"],
    "Europe/London": ["Londres", "UK", "United Kingdom"],
    "Asia/Kolkata": ["India", "Kalkutta"],
    "UTC": ["utc"],
}


@pytest.mark.parametrize(("typed", "zone"), [(n, z) for z, names in NAMES.items() for n in names])
def test_a_zone_is_found_by_its_city_or_country_in_any_language(typed, zone):
    assert read_zone(typed) == zone
    assert matching_zones(typed)[0] == zone


@pytest.mark.parametrize(
    ("typed", "zone"),
    [("España", "Europe/Madrid"), ("usa", "America/New_York"), ("Brasil", "America/Sao_Paulo")],
)
def test_a_country_with_several_times_is_offered_but_not_guessed(typed, zone):
    assert zone in matching_zones(typed)[:10]
    with pytest.raises(UserError):
        read_zone(typed)


@pytest.mark.parametrize("typed", ["EST", "UTC+2", "Europe", "York", "", "Barcelona", "../a/b"])
def test_text_that_names_no_single_place_is_refused(typed):
    with pytest.raises(UserError):
        read_zone(typed)


def test_an_abbreviation_offers_only_the_zones_that_use_it():
    assert "America/New_York" in matching_zones("EST")[:5]
    assert all(zone.startswith("America/") for zone in matching_zones("EST"))
    assert "Europe/Istanbul" not in matching_zones("IST")
    assert matching_zones("jst") == ["Asia/Tokyo"]


def test_every_id_of_a_place_is_read_as_itself():
    ids = [zone for zone in available_timezones() if "/" in zone and "Etc/" not in zone]

    assert [zone for zone in ids if read_zone(zone) != zone] == []
    assert read_zone("Saigon") == "Asia/Saigon"


@pytest.mark.parametrize("language", languages())
def test_every_label_fits_a_choice_and_names_its_zone(language):
    labels = {
        zone: zone_label(zone, 0, language_for(language).locale) for zone in matching_zones("")
    }

    assert max(map(len, labels.values())) <= 100
    longest = max(labels, key=lambda zone: len(labels[zone]))
    assert read_zone(labels[longest]) == longest
