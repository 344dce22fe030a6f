"""Reads a Power: an attack without a weapon, which a GM puts on a sheet."""

import re

from msgspec.structs import replace

from world.rules.furryfaire.book.things import Power
from world.rules.furryfaire.health import harmed_named
from world.rules.furryfaire.parse_checks import read_task
from world.rules.furryfaire.sheet import Sheet
from world.rules.parsing import key_of, number
from world.text.message import Refusal

EXAMPLE = "power Mind Lash roll=Mental+Presence damage=3 harms=Mental range=10 area=2"
_NAME = re.compile(r"(?i)[a-z][a-z' -]{0,29}")
_MOST = {"damage": 20, "range": 200, "area": 50}


def read(sheet: Sheet, typed: str) -> Power:
    name = " ".join(word for word in typed.split() if "=" not in word)
    settings = [word.lower().split("=", 1) for word in typed.split() if "=" in word]
    known = {"roll", "harms", *_MOST}
    if not (_NAME.fullmatch(name) and settings and all(key in known for key, _ in settings)):
        raise Refusal("Write a name of up to 30 letters, and any of its figures: `{}`.", EXAMPLE)
    power = Power(name)
    for key, value in settings:
        if key == "roll":
            task = read_task(value, sheet)
            if task.amounts or task.skill == "Soak":
                raise Refusal("A Power rolls an Attribute and a Skill: `roll=Mental+Presence`.")
            power = replace(power, attribute=task.attribute, skill=key_of(task.skill))
        elif key == "harms":
            power = replace(power, harms=harmed_named(value))
        else:
            power = replace(power, **{key: number(value, key.title(), 0, _MOST[key])})
    return power
