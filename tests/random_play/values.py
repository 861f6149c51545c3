"""What people type and pick, going only by what an option, menu or form says of itself."""

from discord import AppCommandOptionType as Option
from discord import ComponentType as Component

TEXTS = ("", " ", "0", "-1", "99", "²", "Carry on.", "**x** @everyone https://example.org/a_b", "א")
# For the options that next to nothing typed at random gets past.
WORDS = {"starts": ("in 1 minute", "in 20 seconds", "in 2 hours", "20:00"), "zone": ("Paris",)}
LARGEST = 2**53 - 1


def number(chance, low, high):
    """Mostly small, since large tables and long games are slow and reach nothing new."""
    if chance.random() < 0.02:
        return chance.choice((low, high))
    return min(high, low + int(chance.expovariate(1 / min(9, 1 + (high - low) / 12))))


def text(chance, spec):
    most = spec.get("max_length") or 4000
    typed = chance.choice((*TEXTS, "w" * most)) if chance.random() < 0.4 else chance.choice("123")
    least = spec.get("min_length") or int(spec.get("required", True))
    return typed[:most].ljust(least, "1")


def member(chance, world):
    return chance.choice(world.members_present).actor


def option_value(chance, world, spec, person):
    if choices := spec.get("choices"):
        return chance.choice(choices)["value"]
    match Option(spec["type"]):
        case Option.integer | Option.number:
            return number(chance, spec.get("min_value", 0), spec.get("max_value", LARGEST))
        case Option.string if spec["name"] in WORDS and chance.random() < 0.7:
            return chance.choice(WORDS[spec["name"]])
        case Option.string:
            return text(chance, spec | {"required": True})
        case Option.boolean:
            return chance.random() < 0.5
        case Option.user | Option.mentionable:
            return member(chance, world)
        case Option.role:
            return chance.choice(world.plain_roles)
        case Option.channel:
            seen = (
                world.handle(each) for each in world.channels() if person in world.viewers(each)
            )
            return chance.choice([each for each in seen if not each.is_thread])
    raise NotImplementedError(f"the walk cannot fill in {spec}")


def pick(chance, world, item):
    """Nothing, for a button."""
    match Component(item["type"]):
        case Component.button:
            return None
        case Component.string_select:
            return chance.choice(item["options"])["value"]
        case Component.user_select | Component.mentionable_select:
            return member(chance, world)
    raise NotImplementedError(f"the walk cannot pick from {item}")


def filled_in(chance, field):
    filled = {key: field[key] for key in ("type", "id", "custom_id") if key in field}
    match Component(field["type"]):
        case Component.text_display:
            return filled
        case Component.label:
            return filled | {"component": filled_in(chance, field["component"])}
        case Component.action_row:
            return filled | {"components": [filled_in(chance, f) for f in field["components"]]}
        case Component.text_input if field["custom_id"] in WORDS and chance.random() < 0.7:
            return filled | {"value": chance.choice(WORDS[field["custom_id"]])}
        case Component.text_input if field.get("value") and chance.random() < 0.7:
            return filled | {"value": field["value"]}
        case Component.text_input:
            return filled | {"value": text(chance, field)}
        case Component.string_select:
            return filled | {"values": [chance.choice(field["options"])["value"]]}
    raise NotImplementedError(f"the walk cannot fill in {field}")
