"""A small rule system whose species and gear are a catalog."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from msgspec.structs import replace

from world.rules import shopping
from world.rules.belongings import Belongings, Stack, added
from world.rules.capabilities import BaseSheet, GearRules, Reference, SheetRules
from world.rules.catalog import Amount, Book, Choice, Kind, Link, Many, Number, Switch, Text
from world.rules.parsing import key_of
from world.rules.results import Change
from world.rules.rule_system import RuleSystem
from world.text.message import Heading, Refusal, paragraph, table


@dataclass(frozen=True)
class Thing:
    name: str
    aliases: tuple[str, ...]

    @property
    def key(self):
        return key_of(self.name)

    @property
    def names(self):
        return (self.name, *self.aliases)


@dataclass(frozen=True)
class Species(Thing):
    bonuses: tuple[tuple[str, int], ...]
    rule: str


@dataclass(frozen=True)
class Gear(Thing):
    cost: int


@dataclass(frozen=True)
class Weapon(Gear):
    damage: tuple[int, int]
    is_long: bool
    made_by: str | None


def weapon(name, aliases, cost, damage, long, made_by):
    if damage[0] > damage[1]:
        raise Refusal("The lesser damage comes first.")
    return Weapon(name, aliases, cost, damage, long, made_by)


ALIASES = Many("aliases", Text("aliases", 40), default=())
COST = Number("cost", 0, 9999, hint="in coins")
BONUS = Amount("bonuses", Choice("bonuses", ("might", "wits")), -3, 3)
BOOK = Book(
    [
        Kind(
            "weapon",
            weapon,
            [
                ALIASES,
                COST,
                Many("damage", Number("damage", 0, 20), 2, 2, separator="/"),
                Switch("long", is_fixed=True),
                Link("made_by", "species", default=None),
            ],
            family="gear",
            is_ware=True,
        ),
        Kind("tool", Gear, [ALIASES, COST], family="gear", is_ware=True),
        Kind(
            "species",
            Species,
            [
                ALIASES,
                Many("bonuses", BONUS, default=()),
                Text("rule", default="", is_book_only=True),
            ],
            plural="species",
            most=3,
        ),
    ],
    Path(__file__).parent,
)


class Item(Stack, frozen=True):
    book: ClassVar = BOOK

    @staticmethod
    def wares_in(catalog):
        return catalog.of(Gear)


class Trader(BaseSheet, frozen=True):
    book: ClassVar = BOOK

    species: str = "otter"
    coins: int = 500
    items: tuple[Item, ...] = ()


KIT = Belongings(
    "Bazaar",
    Item,
    lambda typed, catalog: catalog.of(Gear).find_any(typed, "item", "shop"),
    lambda sheet: None,
)


def choose_species(sheet, typed):
    chosen = sheet.catalog.of(Species).find(typed, "species", "catalog species")
    return replace(sheet, species=chosen.key)


class Bazaar(SheetRules[Trader], GearRules[Trader], Reference):
    sheet_type = Trader
    steps = {"species": choose_species}
    take_out, put_in = KIT.take_out, KIT.put_in

    def show(self, sheet, name):
        species = sheet.catalog.of(Species)[sheet.species]
        return [Heading(name), paragraph("{}", species.name), *self.inventory(sheet)]

    def check_catalog(self):
        if not self.catalog.of(Species).offered:
            raise Refusal("At least one species has to stay on offer.")

    def inventory(self, sheet):
        return [table([("Coins", sheet.coins), *((i.label, i.gear.cost) for i in sheet.items)])]

    def shop(self, typed):
        wares = self.catalog.of(Gear).offered
        return [table((self.catalog.label(ware), ware.cost) for ware in wares)]

    def buy(self, sheet, typed):
        ware = sheet.catalog.of(Gear).find(shopping.read_order(typed)[1], "item", "shop")
        after = added(replace(sheet, coins=sheet.coins - ware.cost), Item(ware.key))
        return Change(after, (), f"buys a {ware.name}.")

    def make_parcel(self, typed):
        return KIT.make_parcel(typed, self.catalog)

    @property
    def pages(self):
        return {"Wares": self.shop("")}


RULES = Bazaar()
BAZAAR = RuleSystem(key="bazaar", name="Bazaar", sheets=RULES, gear=RULES, reference=RULES)
