"""Keeps a character's coins and stacks of items: finds them by name, adds them, and takes them out.

It serves any system whose sheet has `coins` and `items`, as both of ours do.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol

from msgspec import Struct, UnsetType
from msgspec.structs import replace

from world.rules.catalog import Bound, Catalog, Entries, bound_to
from world.rules.parsing import Named, first_word, match, split_amount
from world.rules.results import Parcel
from world.text.message import Refusal
from world.text.names import name_key
from world.text.wording import count

# Coins travel in parcels like anything else, under this key, but a sheet keeps them as a number.
COINS = "coin"


class Ware(Named, Protocol):
    """A kind of thing that can be owned."""

    @property
    def key(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def cost(self) -> int: ...


class Stack(Bound, frozen=True, forbid_unknown_fields=True):
    """So many of one kind of thing, in one place and state. A subclass gives `wares_in`."""

    key: str
    count: int = 1
    place: str = "carried"
    damage: int = 0

    @staticmethod
    def wares_in(catalog: Catalog) -> Entries[Any]:
        """Every kind of thing, in the order that a sheet keeps them."""
        raise NotImplementedError

    @property
    def gear(self) -> Ware:
        ware: Ware = self.wares_in(self.catalog)[self.key]
        return ware

    @property
    def label(self) -> str:
        """Such as "3 Arrows"."""
        return count(self.count, self.gear.name)

    @property
    def lot(self) -> int:
        """How many come together, such as arrows in a bundle."""
        return 1


class Owner[I: Stack](Protocol):
    """A sheet, as far as this module is concerned."""

    @property
    def is_finished(self) -> bool: ...

    @property
    def catalog(self) -> Catalog: ...

    @property
    def bound(self) -> Catalog | UnsetType: ...

    @property
    def coins(self) -> int: ...

    @property
    def items(self) -> tuple[I, ...]: ...


def _changed[S: Owner[Any]](sheet: S, **changes: object) -> S:
    assert isinstance(sheet, Struct)
    return replace(sheet, **changes)


def with_items[S: Owner[Any]](sheet: S, items: Iterable[Stack]) -> S:
    """The sheet with exactly these things, stacked and in a steady order."""
    stacks = Counter[Stack]()
    for item in items:
        stacks[replace(item, count=1, bound=sheet.bound)] += item.count
    kept = (replace(item, count=number) for item, number in stacks.items() if number)
    return _changed(sheet, items=tuple(sorted(kept, key=_order)))


def _order(item: Stack) -> tuple[int, str, int]:
    return item.wares_in(item.catalog).positions[item.key], item.place, item.damage


def added[S: Owner[Any]](sheet: S, *items: Stack) -> S:
    return with_items(sheet, (*sheet.items, *items))


def removed[S: Owner[Any]](sheet: S, stack: Stack, number: int = 1) -> S:
    return added(sheet, replace(stack, count=-number))


def moved[S: Owner[Any]](sheet: S, stack: Stack, place: str) -> S:
    """With one of the stack put elsewhere."""
    return added(removed(sheet, stack), replace(stack, count=1, place=place))


def parcel_of(item: Stack) -> Parcel:
    return Parcel(item.label, item.key, item.count, item.damage)


def purse(number: int) -> Parcel:
    return Parcel(count(number, "coin"), COINS, number)


def take_loose[S: Owner[Any]](victim: S, wanted: Parcel) -> tuple[S, Parcel | None]:
    """For a thief: as much of what is wanted as the victim has, and is not wearing or holding."""
    if wanted.key == COINS and victim.coins:
        number = min(wanted.count, victim.coins)
        return _changed(victim, coins=victim.coins - number), purse(number)
    for stack in victim.items:
        if stack.key == wanted.key and stack.place == "carried":
            taken = replace(stack, count=min(wanted.count, stack.count))
            return removed(victim, stack, taken.count), parcel_of(taken)
    return victim, None


def strip[S: Owner[Any]](sheet: S) -> tuple[S, list[Parcel]]:
    """Everything, whether worn, held or carried."""
    loose = with_items(sheet, (replace(item, place="carried") for item in sheet.items))
    parcels = [purse(sheet.coins)] * bool(sheet.coins) + [parcel_of(one) for one in loose.items]
    return _changed(sheet, coins=0, items=()), parcels


def _is_money(name: str) -> bool:
    return name_key(name) in ("coin", "coins", "money")


def _how_many(number: int | None) -> int:
    if number is None:
        raise Refusal("Say how many, such as `10 coins`.")
    return number


@dataclass(frozen=True)
class Belongings[S: Owner[Any], I: Stack]:
    """What needs a system's own names for things. Three of its methods are `GearRules`' own."""

    system_name: str
    item_type: type[I]
    # Finds a kind of thing, whether or not anyone owns one, or refuses.
    gear_named: Callable[[str, Catalog], Ware]
    # Refuses a character who is in no state to hand anything over.
    require_able: Callable[[S], None]
    # Leaves out any stacks that are not with their owner, and refuses if that is all of them.
    at_hand: Callable[[list[I]], list[I]] = list

    def stacks_named(self, sheet: S, typed: str, *, is_parting: bool = False) -> list[I]:
        """The character's stacks of one kind of thing, the whole before the damaged.

        "Sword" may draw a Short Sword, but it never parts with one: that is another item's name.
        """
        word, rest = first_word(typed)
        only_damaged = word == "damaged" and bool(rest)
        name = rest if only_damaged else typed
        if not name_key(name):
            raise Refusal("Name one of your things. `inventory` lists them.")
        owned = dict.fromkeys(item.gear for item in sheet.items)
        exact = self.item_type.wares_in(sheet.catalog).exactly(name) if is_parting else None
        gear = exact or match(name, owned) or self.gear_named(name, sheet.catalog)
        if gear.key == COINS:
            raise Refusal("That cannot be done with coins. `inventory` lists your other things.")
        stacks = [i for i in sheet.items if i.key == gear.key and (i.damage or not only_damaged)]
        if not stacks:
            missing = "damaged " * only_damaged + gear.name
            raise Refusal("You have no {}. `inventory` lists what you have.", missing)
        return sorted(stacks, key=lambda item: item.damage)

    def extract(self, sheet: S, typed: str) -> tuple[S, Parcel]:
        """With no number, one of a thing, or all of a thing that comes in lots. Spares go first."""
        word, rest = first_word(typed)
        wants_all = word == "all" and bool(rest)
        number, name = split_amount(rest if wants_all else typed)
        if _is_money(name):
            number = _how_many((number or sheet.coins or 1) if wants_all else number)
            if number > sheet.coins:
                raise Refusal("You have only {}.", count(sheet.coins, "coin"))
            return _changed(sheet, coins=sheet.coins - number), purse(number)
        stacks = self.at_hand(self.stacks_named(sheet, name, is_parting=True))
        stacks.sort(key=lambda item: item.place != "carried")
        first = stacks[0]
        alike = [stack for stack in stacks if stack.damage == first.damage]
        owned = sum(stack.count for stack in alike)
        number = wanted = number or (owned if wants_all or first.lot > 1 else 1)
        if number > owned:
            like = " in the same repair" * (alike != stacks)
            raise Refusal("You have only {}{}.", replace(first, count=owned).label, like)
        for stack in alike:
            sheet = removed(sheet, stack, taken := min(wanted, stack.count))
            wanted -= taken
        return sheet, parcel_of(replace(first, count=number))

    def take_out(self, sheet: S, typed: str) -> tuple[S, Parcel]:
        self.require_able(sheet)
        return self.extract(sheet, typed)

    def put_in(self, sheet: S, parcel: Parcel) -> S:
        if not sheet.is_finished:
            raise Refusal("Only a finished sheet can take things in. `sheet done` finishes one.")
        wares = self.item_type.wares_in(sheet.catalog)
        if parcel.count < 1 or (parcel.key != COINS and parcel.key not in wares):
            raise Refusal("That has no place on a {} sheet.", self.system_name)
        if parcel.key == COINS:
            return _changed(sheet, coins=sheet.coins + parcel.count)
        return added(sheet, self.item_type(parcel.key, parcel.count, damage=parcel.damage))

    def make_parcel(self, typed: str, catalog: Catalog | None = None) -> Parcel:
        catalog = catalog or self.item_type.book.catalog
        number, name = split_amount(typed)
        key = COINS if _is_money(name) else self.gear_named(name, catalog).key
        if key == COINS:
            return purse(_how_many(number))
        one = bound_to(catalog, self.item_type(key))
        return parcel_of(replace(one, count=number or one.lot))

    def coveted(self, thief: S, typed: str, handful: int) -> Parcel:
        """What a thief is after. With no words, or no number of coins, a handful of them."""
        self.require_able(thief)
        if name_key(typed) in ("", "coins", "money"):
            return purse(handful)
        return self.make_parcel(typed, thief.catalog)
