"""Finding things among a character's belongings, and moving them on and off the sheet."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from world.rules.furryfaire.figures import require_able
from world.rules.furryfaire.gear import COIN, GEAR, WARES, Gear
from world.rules.furryfaire.sheet import Item, Place, Sheet
from world.rules.results import Parcel
from world.rules.typed import find, first_word, match, split_amount
from world.text.message import Refusal
from world.text.names import name_key
from world.text.wording import count

_SHOP_ORDER = {key: place for place, key in enumerate(GEAR)}
_BY_NAME = {name_key(name): gear for gear in GEAR.values() for name in gear.names}


def with_items(sheet: Sheet, items: Iterable[Item]) -> Sheet:
    """The sheet with exactly these things, stacked and in a steady order."""
    stacks = Counter[Item]()
    for item in items:
        stacks[replace(item, count=1)] += item.count
    kept = (replace(item, count=number) for item, number in stacks.items() if number)
    order = sorted(kept, key=lambda item: (_SHOP_ORDER[item.key], item.place, item.damage))
    return replace(sheet, items=tuple(order))


def added(sheet: Sheet, *items: Item) -> Sheet:
    return with_items(sheet, (*sheet.items, *items))


def removed(sheet: Sheet, stack: Item, number: int = 1) -> Sheet:
    return added(sheet, replace(stack, count=-number))


def moved(sheet: Sheet, stack: Item, place: Place) -> Sheet:
    """With one of the stack put elsewhere."""
    return added(removed(sheet, stack), replace(stack, count=1, place=place))


def gear_named(typed: str) -> Gear:
    shelf = GEAR.values() if name_key(typed).startswith("guard") else WARES
    return find(typed, shelf, "item", "shop")


def stacks_named(sheet: Sheet, typed: str, *, is_parting: bool = False) -> list[Item]:
    """The character's stacks of one kind of thing, the whole before the damaged.

    "Sword" may draw a Guarded Sword, but it never parts with one: that is another item's name.
    """
    word, rest = first_word(typed)
    only_damaged = word == "damaged" and bool(rest)
    name = rest if only_damaged else typed
    if not name_key(name):
        raise Refusal("Name one of your things. `inventory` lists them.")
    exact = _BY_NAME.get(name_key(name)) if is_parting else None
    gear = exact or match(name, dict.fromkeys(i.gear for i in sheet.items)) or gear_named(name)
    stacks = [i for i in sheet.items if i.key == gear.key and (i.damage or not only_damaged)]
    if not stacks:
        missing = "damaged " * only_damaged + gear.name
        raise Refusal("You have no {}. `inventory` lists what you have.", missing)
    return sorted(stacks, key=lambda item: item.damage)


def at_hand(stacks: list[Item]) -> list[Item]:
    if usable := [stack for stack in stacks if stack.place != "mending"]:
        return usable
    name = stacks[0].gear.name
    raise Refusal("Your {} is being repaired. `remove {}` takes it back as it is.", name, name)


def parcel_of(item: Item) -> Parcel:
    return Parcel(item.label, item.key, item.count, item.damage)


def purse(number: int) -> Parcel:
    return Parcel(count(number, "coin"), COIN.key, number)


def _is_money(name: str) -> bool:
    return name_key(name) in ("coin", "coins", "money")


def extract(sheet: Sheet, typed: str) -> tuple[Sheet, Parcel]:
    """With no number, one of a thing. Spares go first."""
    word, rest = first_word(typed)
    wants_all = word == "all" and bool(rest)
    number, name = split_amount(rest if wants_all else typed)
    if _is_money(name):
        if not (number or wants_all):
            raise Refusal("Say how many, such as `10 coins`.")
        number = number or sheet.coins or 1
        if number > sheet.coins:
            raise Refusal("You have only {}.", count(sheet.coins, "coin"))
        return replace(sheet, coins=sheet.coins - number), purse(number)
    stacks = at_hand(stacks_named(sheet, name, is_parting=True))
    stacks.sort(key=lambda item: item.place != "carried")
    alike = [stack for stack in stacks if stack.damage == stacks[0].damage]
    owned = sum(stack.count for stack in alike)
    number = wanted = number or (owned if wants_all else 1)
    if number > owned:
        like = " in the same repair" * (alike != stacks)
        raise Refusal("You have only {}{}.", replace(alike[0], count=owned).label, like)
    for stack in alike:
        sheet = removed(sheet, stack, taken := min(wanted, stack.count))
        wanted -= taken
    return sheet, parcel_of(replace(alike[0], count=number))


def take_out(sheet: Sheet, typed: str) -> tuple[Sheet, Parcel]:
    require_able(sheet)
    return extract(sheet, typed)


def put_in(sheet: Sheet, parcel: Parcel) -> Sheet:
    if not sheet.is_finished:
        raise Refusal("Only a finished sheet can take things in. `sheet done` finishes one.")
    if parcel.count < 1 or (parcel.key != COIN.key and parcel.key not in GEAR):
        raise Refusal("That has no place on a FurryFaire sheet.")
    if parcel.key == COIN.key:
        return replace(sheet, coins=sheet.coins + parcel.count)
    return added(sheet, Item(parcel.key, parcel.count, damage=parcel.damage))


def make_parcel(typed: str) -> Parcel:
    number, name = split_amount(typed)
    if not _is_money(name):
        return parcel_of(Item(gear_named(name).key, number or 1))
    if number is None:
        raise Refusal("Say how many, such as `10 coins`.")
    return purse(number)
