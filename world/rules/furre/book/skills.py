"""Defines what takes a skill slot. The book's own are in `entries/skills.toml`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from world.rules.furre.book.tables import Attribute
from world.rules.parsing import key_of

# What a roll can turn on, and so which traits and gear bear on it.
Factor = Literal["balance", "handwork", "looks", "perception", "weapons"]
Kind = Literal["skill", "language", "script"]

EASY, HARD = -1, -4
USUAL_LANGUAGE = "kasurian"
USUAL_SCRIPT = "therian_script"


@dataclass(frozen=True)
class Skill:
    """`untrained` is the penalty for trying without it, or None if that cannot be done."""

    name: str
    group: str
    attribute: Attribute
    untrained: int | None
    factor: Factor | None = None
    kind: Kind = "skill"
    note: str = ""
    aliases: tuple[str, ...] = ()
    # What a language is written in.
    script: str = USUAL_SCRIPT

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


def title_of(key: str) -> str:
    return key.replace("_", " ").title()
