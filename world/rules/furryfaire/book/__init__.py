"""Holds FurryFaire's gear, Skills and ready-made sheets, in the .toml files of this folder."""

from dataclasses import replace
from pathlib import Path

from world.rules.catalog import Book, Catalog, Entries, per_catalog
from world.rules.furryfaire.book.kinds import KINDS
from world.rules.furryfaire.gear import Gear, Weapon

BOOK = Book(KINDS, Path(__file__).parent)


@per_catalog
def guarded(catalog: Catalog) -> dict[str, Weapon]:
    """Each of the book's weapons with a hand guard, by the key of the plain one."""
    weapons = catalog.of(Weapon)
    keys = (key for key, one in BOOK.catalog.of(Weapon).items() if one.skill != "thrown")
    return {
        one.key: replace(one, name=f"Guarded {one.name}", cost=one.cost + 1, is_guarded=True)
        for one in map(weapons.__getitem__, keys)
    }


@per_catalog
def all_gear(catalog: Catalog) -> Entries[Gear]:
    """A guarded weapon is on sale wherever its plain one is."""
    listed, extras = catalog.of(Gear), guarded(catalog)
    on_sale = (weapon for key, weapon in extras.items() if listed.is_offered(key))
    return Entries((*listed.values(), *extras.values()), (*listed.offered, *on_sale))
