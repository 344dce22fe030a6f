"""Defines a Furre! sheet as it is stored: choices and events, and no derived figure."""

from datetime import date
from typing import ClassVar, Literal

from msgspec import Struct

from world.rules.belongings import Stack
from world.rules.capabilities.sheets import BaseSheet, require_finished
from world.rules.catalog import Catalog, Entries
from world.rules.furre.book.gear import Gear
from world.rules.furre.book.kinds import BOOK
from world.rules.furre.book.skills import USUAL_LANGUAGE
from world.rules.furre.book.tables import STARTING_COINS, Attribute
from world.text.message import Refusal

Place = Literal["carried", "worn", "main", "off", "both"]
HANDS: tuple[Place, ...] = ("main", "both", "off")


class Item(Stack, frozen=True):
    """Only carried things stack. `damage` is a shield's lost Hits, or armor's lost points."""

    book: ClassVar = BOOK

    place: Place = "carried"

    @staticmethod
    def wares_in(catalog: Catalog) -> Entries[Gear]:
        return catalog.of(Gear)

    @property
    def gear(self) -> Gear:
        return self.wares_in(self.catalog)[self.key]

    @property
    def label(self) -> str:
        return self.gear.counted(self.count, "damaged" if self.damage else "")

    @property
    def lot(self) -> int:
        return self.gear.lot


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    wounds: int = 0
    is_bleeding: bool = False
    is_unconscious: bool = False
    is_dead: bool = False
    tended_this_minute: bool = False
    resting_since: date | None = None
    magic_healed_on: date | None = None
    psychic_healed_on: date | None = None
    # Bleeding every Round, from a Death Blow.
    is_gashed: bool = False


class Sheet(BaseSheet, frozen=True):
    book: ClassVar = BOOK

    format: Literal[1] = 1
    type: str | None = None
    # Final values. One that has not been set stands at its base.
    attributes: dict[Attribute, int] = {}
    lowered: tuple[Attribute, ...] = ()
    traits: tuple[str, ...] = ()
    house: str | None = None
    base_language: str = USUAL_LANGUAGE
    foreign_language: str | None = None
    # Levels that came from slots, and levels reached since with experience.
    skills: dict[str, int] = {}
    raises: dict[str, int] = {}
    open_slots: tuple[int, ...] = ()
    coins: int = STARTING_COINS
    items: tuple[Item, ...] = ()
    body: Body = Body()


def require_awake(sheet: Sheet) -> None:
    if sheet.body.is_dead:
        raise Refusal("Your character is dead in this Continuity. Only a GM can undo that.")
    if sheet.body.is_unconscious:
        raise Refusal("Your character is unconscious. Type `rules waking` to see what helps.")


def require_able(sheet: Sheet) -> None:
    require_finished(sheet)
    require_awake(sheet)
