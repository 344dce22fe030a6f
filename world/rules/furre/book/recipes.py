"""Defines how a ready-made sheet is built. The book's own are in `entries/pregens.toml`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Recipe:
    """Each part is in the words of the step that it stands for."""

    name: str
    summary: str
    type: str
    stats: str
    traits: str
    skills: str
    wielded: tuple[str, ...]
    worn: tuple[str, ...]
    carried: tuple[str, ...] = ()
    house: str = "none"

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name,)
