"""Defines a Type (species) and a House. The book's own are in `entries/origins.toml`."""

from dataclasses import dataclass

from world.rules.parsing import key_of

# Such as "Furre" or "Wyrmme". Some traits are open to only one.
People = str


@dataclass(frozen=True)
class Type:
    name: str
    people: People
    summary: str
    aliases: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.aliases)


@dataclass(frozen=True)
class House:
    name: str
    trait: str
    seat: str = ""
    summary: str = "A bloodline of Wyrmme heroes."

    @property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def title(self) -> str:
        return f"the {self.name} bloodline" if self.trait == "highborn" else f"House {self.name}"

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, f"House {self.name}")
