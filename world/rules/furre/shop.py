"""Lists the shop's shelves, and buys and sells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from world.rules import shopping
from world.rules.belongings import added
from world.rules.catalog import Catalog, per_catalog
from world.rules.furre.belongings import BELONGINGS
from world.rules.furre.book.gear import COIN, Ammunition, Armor, Gear, Shield, Weapon
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.tables import MAGICAL_HEALING
from world.rules.furre.equipment import warnings
from world.rules.furre.sheet import Item, Sheet, require_awake
from world.rules.parsing import find, match
from world.rules.results import Change
from world.text.message import Block, Heading, Refusal, Table, notice, paragraph, table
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
# With more wares than this, a bare `shop` names the shelves and no more.
_MOST_AT_ONCE = 100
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


@per_catalog
def wares_by_shelf(catalog: Catalog) -> dict[str, list[Gear]]:
    """In the book's order, and then the Group's. No shelf is empty."""
    shelved = defaultdict(list)
    for ware in catalog.of(Gear).offered:
        shelved[ware.category].append(ware)
    return dict(shelved)


@per_catalog
def weapon_categories(catalog: Catalog) -> tuple[str, ...]:
    return tuple(dict.fromkeys(weapon.category for weapon in catalog.of(Weapon).offered))


@per_catalog
def _shelves(catalog: Catalog) -> tuple[Shelf, ...]:
    categories = tuple(wares_by_shelf(catalog))
    own = [Shelf((name, *_OTHER_NAMES.get(name, ())), (name,)) for name in categories]
    wider = (
        Shelf(("Weapons",), weapon_categories(catalog)),
        Shelf(("All", "everything"), categories),
    )
    return (*own, *(one for one in wider if one.categories and one.names[0] not in categories))


def _columns(gear: Gear) -> dict[str, object]:
    match gear:
        case Weapon():
            damage = str(gear.damage) + " energy" * (gear.kind == "energy")
            figures: dict[str, object] = {"Hit": f"{gear.hit:+}", "Damage": damage}
            return figures | {"PHYS": gear.phys} | ({"Range": gear.range} if gear.range else {})
        case Armor():
            points: dict[str, object] = {"Physical": gear.physical, "Energy": gear.energy}
            if gear.category == "Armor":
                return points | {"DEFT limit": gear.deft_limit or "none"}
            return points | {
                "Note": f"{gear.perception:+} to notice things" * bool(gear.perception)
            }
        case Shield():
            return {"Parry": f"{gear.parry:+}", "Hits": gear.hits, "PHYS": gear.phys}
        case Ammunition():
            return {"Buys": gear.counted(gear.lot)}
    return {"Note": gear.note} if gear.note else {}


def price_list(wares: Sequence[Gear], catalog: Catalog = PRINTED) -> Table:
    figures = [_columns(ware) for ware in wares]
    headings = list(dict.fromkeys(heading for one in figures for heading in one))
    rows = (
        (catalog.label(ware), ware.cost, *(own.get(heading, "") for heading in headings))
        for ware, own in zip(wares, figures, strict=True)
    )
    return table(rows, ("Name", "Cost", *headings))


@per_catalog
def _price_lists(catalog: Catalog) -> dict[str, Table]:
    return {name: price_list(wares, catalog) for name, wares in wares_by_shelf(catalog).items()}


def shelf(category: str, catalog: Catalog = PRINTED) -> Iterator[Block]:
    if prices := _price_lists(catalog).get(category):
        yield prices
        if category in CATEGORY_NOTES:
            yield paragraph("{}", CATEGORY_NOTES[category])


def shelves(categories: Sequence[str], catalog: Catalog = PRINTED) -> Iterator[Block]:
    for category in categories:
        yield Heading(category)
        yield from shelf(category, catalog)
    if set(categories) & set(weapon_categories(catalog)):
        yield paragraph("{}", WEAPON_KEY)


@per_catalog
def _summary(catalog: Catalog) -> list[Block]:
    stock = wares_by_shelf(catalog)
    return [
        Heading("The shop"),
        table((name, count(len(wares), "kind")) for name, wares in stock.items()),
        paragraph("`shop {}` shows one shelf, and `shop all` everything.", next(iter(stock))),
    ]


def shop(typed: str, catalog: Catalog = PRINTED) -> list[Block]:
    """With no words, every shelf."""
    gear, stock = catalog.of(Gear), wares_by_shelf(catalog)
    if not stock:
        return [notice("Nothing is on sale here.")]
    if not typed and len(gear.offered) > _MOST_AT_ONCE:
        return list(_summary(catalog))
    categories = tuple(stock)
    if typed:
        known = _shelves(catalog)
        everything: list[Shelf | Gear] = [*known, *gear.offered]
        chosen = match(typed, known) or find(typed, everything, "shelf or item", "shop")
        categories = chosen.categories if isinstance(chosen, Shelf) else (chosen.category,)
    closing = paragraph(
        "Costs are in coins. Buy like this: `buy {}`.", stock[categories[0]][0].name
    )
    if len(categories) > 1:
        example = "Blades" if "Blades" in stock else categories[0]
        closing = paragraph("{} `shop {}` shows one shelf.", closing.spans, example)
    return [*shelves(categories, catalog), closing]


def buy(sheet: Sheet, typed: str) -> Change[Sheet]:
    require_awake(sheet)
    number, name = shopping.read_order(typed)
    gear = sheet.catalog.of(Gear).find(name, "item", "shop")
    lots = -(-(number or 1) // gear.lot)
    cost, bought = lots * gear.cost, Item(gear.key, lots * gear.lot, bound=sheet.bound)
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
    is_unwanted = sheet.is_finished and not sheet.catalog.of(Gear).is_offered(parcel.key)
    if parcel.key == COIN.key or is_unwanted:
        raise Refusal("The shop buys only the kinds of thing it sells. You can `give` that away.")
    gear = sheet.catalog.of(Gear)[parcel.key]
    share = 1 if not sheet.is_finished else 4 if parcel.damage else 2
    price = gear.cost * parcel.count // (gear.lot * share)
    sheet = replace(sheet, coins=sheet.coins + price)
    return shopping.sale(sheet, parcel, price, f"{sheet.coins:,}")
