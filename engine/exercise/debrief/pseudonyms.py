from math import ceil
from random import Random

from engine.exercise.state import Exercise

# Stars and constellations, which need no translation.
_STAR_NAMES = (
    "Alcor Algol Altair Antares Aquila Arcturus Auriga Canopus Capella Castor Cetus Corvus Cygnus "
    "Deneb Dorado Electra Fornax Hadar Izar Kochab Lyra Markab Merak Mizar Naos Octans Orion "
    "Pegasus Perseus Polaris Pollux Procyon Pyxis Regulus Rigel Sirius Spica Tucana Vega Volans"
)


def pseudonyms(exercise: Exercise) -> dict[int, str]:
    """Draw a name for every person from the exercise's seed. A large group also gets `Vega 2`."""
    people = [player.number for player in exercise.players if not player.computer]
    names = _STAR_NAMES.split()
    if len(people) > len(names):
        suffixes = range(1, ceil(len(people) / len(names)) + 1)
        names = [f"{name} {suffix}" for name in names for suffix in suffixes]
    drawn = Random(f"{exercise.seed} pseudonyms").sample(names, len(people))
    return dict(zip(people, drawn, strict=True))
