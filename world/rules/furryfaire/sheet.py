"""Defines a FurryFaire sheet as it is stored: choices and events, and no derived figure."""

from datetime import date
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import replace

from world.rules.belongings import Stack
from world.rules.capabilities.sheets import BaseSheet
from world.rules.catalog import Catalog, Entries
from world.rules.furryfaire.book import BOOK, all_gear
from world.rules.furryfaire.book.things import Power
from world.rules.furryfaire.gear import Gear, Supply
from world.rules.furryfaire.tables import STARTING_COINS, Attribute

Place = Literal["carried", "worn", "main", "off", "both", "mending"]
HANDS: tuple[Place, ...] = ("main", "both", "off")
SourceKind = Literal["damage", "unarmed", "soak", "initiative", "actions"]


class Item(Stack, frozen=True):
    """`damage` is Health lost, which also comes off the item's Damage, Defence or Soak."""

    book: ClassVar = BOOK

    place: Place = "carried"

    @staticmethod
    def wares_in(catalog: Catalog) -> Entries[Gear]:
        return all_gear(catalog)

    @property
    def gear(self) -> Gear:
        return self.wares_in(self.catalog)[self.key]

    @property
    def label(self) -> str:
        return self.gear.counted(self.count) + " (damaged)" * bool(self.damage)

    @property
    def lot(self) -> int:
        return self.gear.bundle if isinstance(self.gear, Supply) else 1


class Source(Struct, frozen=True, forbid_unknown_fields=True):
    """A Power, Gift or Talent that a GM has granted."""

    name: str
    kind: SourceKind
    value: int


class Save(Struct, frozen=True, forbid_unknown_fields=True):
    """A Death Save that is owed: for an Attribute at 0, or else for Health."""

    attribute: Attribute | None = None
    penalty: int = 0


class Body(Struct, frozen=True, forbid_unknown_fields=True):
    wounds: int = 0
    essence_spent: int = 0
    trait_damage: dict[Attribute, int] = {}
    saves_owed: tuple[Save, ...] = ()
    # Set only while dying. At 0, this Round is the last.
    rounds_left: int | None = None
    stays_conscious: bool = False
    minutes_out: int = 0
    is_dead: bool = False
    resting_since: date | None = None
    treated_on: date | None = None
    has_failed_repair: bool = False
    # Points lost until the scene ends, from Defence, Speed and the like.
    sapped: dict[str, int] = {}


class Sheet(BaseSheet, frozen=True):
    book: ClassVar = BOOK

    format: Literal[1] = 1
    attributes: dict[Attribute, int] = {}
    skills: dict[str, int] = {}
    group_skills: tuple[str, ...] = ()
    size: int = 0
    # Left over at finishing; bought with experience since; and earned, spent or not.
    spare_points: int = 0
    bought_points: int = 0
    earned_points: int = 0
    sources: tuple[Source, ...] = ()
    overrides: dict[str, int] = {}
    coins: int = STARTING_COINS
    items: tuple[Item, ...] = ()
    body: Body = Body()
    # Those that a GM has made up for this sheet. The catalog's are among `traits`, by key.
    powers: tuple[Power, ...] = ()
    traits: tuple[str, ...] = ()


def with_body(sheet: Sheet, **changes: object) -> Sheet:
    return replace(sheet, body=replace(sheet.body, **changes))
