"""Lists the shop's shelves, and buys and sells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from world.rules import shopping
from world.rules.belongings import added
from world.rules.furre.belongings import BELONGINGS
from world.rules.furre.book.gear import (
    CATEGORIES,
    COIN,
    GEAR,
    WARES,
    Ammunition,
    Armor,
    Gear,
    Shield,
    Weapon,
)
from world.rules.furre.book.tables import MAGICAL_HEALING
from world.rules.furre.equipment import warnings
from world.rules.furre.sheet import Item, Sheet, require_awake
from world.rules.parsing import find, match
from world.rules.results import Change
from world.text.message import Block, Heading, Refusal, Table, notice, paragraph
from world.text.wording import count


@dataclass(frozen=True)
class Shelf:
    names: tuple[str, ...]
    categories: tuple[str, ...]


_OTHER_NAMES = {
    "Blades": ("swords",),
    "Crossbows": ("xbows",),
    "Ammunition": ("ammo",),
    "Armor": ("armour",),
}
WEAPON_CATEGORIES = tuple(dict.fromkeys(w.category for w in WARES if isinstance(w, Weapon)))
_SHELVES = (
    *(Shelf((name, *_OTHER_NAMES.get(name, ())), (name,)) for name in CATEGORIES),
    Shelf(("Weapons",), WEAPON_CATEGORIES),
    Shelf(("All", "everything"), CATEGORIES),
)
CATEGORY_NOTES = {
    "Staves": "A staff always takes two hands, and so needs 2 less PHYS than is listed.",
    "Whips": "A whip is for one hand only.",
    "Slings": "A sling takes one hand, and shoots Sling Stones.",
    "Bows": "A bow takes two hands, and shoots Arrows.",
    "Crossbows": "A crossbow shoots Quarrels from one hand. Reloading takes two, and an Action.",
    "Armor": "Physical and Energy are its points against each kind of damage. "
    "While you wear it, your DEFT counts as no more than its limit.",
    "Potions": f"`drink potion` restores {MAGICAL_HEALING} hit points, by a d10, and is your "
    "magical healing for the day.",
    "Helmets": "A helmet's points are added to your armor's.",
    "Shields": "A shield takes one hand. Parry adds to its Melee Defense, and Hits is the damage "
    "it can stand. Each point of PHYS that you lack is -1 to Shield Use.",
}
WEAPON_KEY = (
    "Hit adds to your chance. A d10 picks the damage: the first figure on 1 or 2, the second on "
    "3 to 8, the third on 9 or 10. Each point of PHYS that you lack is -1 to your skill; a melee "
    "weapon in two hands needs 2 less."
)


def _columns(gear: Gear) -> dict[str, object]:
    match gear:
        case Weapon():
            damage = str(gear.damage) + " energy" * (gear.kind == "energy")
            figures: dict[str, object] = {"Hit": f"{gear.hit:+}", "Damage": damage}
            return figures | {"PHYS": gear.phys} | ({"Range": gear.range} if gear.range else {})
        case Armor():
            points: dict[str, object] = {"Physical": gear.physical, "Energy": gear.energy}
            if gear.deft_limit:
                return points | {"DEFT limit": gear.deft_limit}
            return points | {"Note": f"{gear.perception} to notice things" * bool(gear.perception)}
        case Shield():
            return {"Parry": f"{gear.parry:+}", "Hits": gear.hits, "PHYS": gear.phys}
    return {"Buys": gear.counted(gear.lot)}


def price_list(wares: Sequence[Gear]) -> Table:
    return shopping.price_table(wares, _columns)


def shelf(category: str) -> Iterator[Block]:
    yield price_list([ware for ware in WARES if ware.category == category])
    if category in CATEGORY_NOTES:
        yield paragraph("{}", CATEGORY_NOTES[category])


def shelves(categories: Sequence[str]) -> Iterator[Block]:
    for category in categories:
        yield Heading(category)
        yield from shelf(category)
    if set(categories) & set(WEAPON_CATEGORIES):
        yield paragraph("{}", WEAPON_KEY)


def shop(typed: str) -> list[Block]:
    """With no words, every shelf."""
    everything: list[Shelf | Gear] = [*_SHELVES, *WARES]
    chosen = match(typed or "all", _SHELVES) or find(typed, everything, "shelf or item", "shop")
    categories = chosen.categories if isinstance(chosen, Shelf) else (chosen.category,)
    first = next(ware for ware in WARES if ware.category == categories[0])
    closing = paragraph("Costs are in coins. Buy like this: `buy {}`.", first.name)
    if len(categories) > 1:
        closing = paragraph("{} `shop Blades` shows one shelf.", closing.spans)
    return [*shelves(categories), closing]


def buy(sheet: Sheet, typed: str) -> Change[Sheet]:
    require_awake(sheet)
    number, name = shopping.read_order(typed)
    gear = find(name, GEAR.values(), "item", "shop")
    lots = -(-(number or 1) // gear.lot)
    cost, bought = lots * gear.cost, Item(gear.key, lots * gear.lot)
    if cost > sheet.coins:
        raise Refusal(
            "You cannot afford {}: the price is {}, and you have {}.",
            *(bought.label, count(cost, "coin"), f"{sheet.coins:,}"),
        )
    sheet = added(replace(sheet, coins=sheet.coins - cost), bought)
    verb = {Weapon: "wield", Shield: "wield", Armor: "wear"}.get(type(gear), "")
    said = shopping.receipt(bought, cost, f"{sheet.coins:,}", verb)
    if isinstance(gear, Ammunition) and number and number != bought.count:
        said = notice("{} They come in bundles of {}.", said.spans, gear.lot)
    return Change(sheet, (said, *warnings(sheet, gear)), f"buys {bought.label}.")


def sell(sheet: Sheet, typed: str) -> Change[Sheet]:
    require_awake(sheet)
    sheet, parcel = BELONGINGS.extract(sheet, typed)
    if parcel.key == COIN.key:
        raise Refusal("The shop buys only the kinds of thing it sells. You can `give` that away.")
    gear = GEAR[parcel.key]
    share = 1 if not sheet.is_finished else 4 if parcel.damage else 2
    price = gear.cost * parcel.count // (gear.lot * share)
    sheet = replace(sheet, coins=sheet.coins + price)
    return shopping.sale(sheet, parcel, price, f"{sheet.coins:,}")
