"""Lists the shop's shelves, and buys, sells and repairs."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from world.rules import shopping
from world.rules.belongings import added, moved
from world.rules.catalog import Catalog, bound_to, per_catalog
from world.rules.furryfaire.belongings import BELONGINGS, shelf_for
from world.rules.furryfaire.book import BOOK, all_gear
from world.rules.furryfaire.book.describing import notes
from world.rules.furryfaire.derived import require_awake, skill_term
from world.rules.furryfaire.gear import (
    COIN,
    SPEED_LOST_PERCENT,
    Armor,
    Gear,
    Shield,
    Supply,
    Weapon,
)
from world.rules.furryfaire.sheet import Item, Sheet
from world.rules.furryfaire.tables import Skill, Word
from world.rules.parsing import first_word, match
from world.rules.results import Change
from world.text.message import Block, Heading, Refusal, Table, notice, paragraph, table
from world.text.names import name_key
from world.text.wording import count

_NOTES = {
    "Weapons": "Reach and Range are in yards. 2H takes both hands. A hand guard against "
    "disarming costs 1 more: buy a Guarded Sword, and so on.",
    "Armor": "Soak is extra dice for shrugging off Damage.",
    "Shields": "A shield takes your off hand, and adds to your Defence.",
    "Supplies": "Each try at healing by Herbalist uses up a Poultice. Each shot of a bow uses up "
    "an Arrow, in a Group that counts them.",
}
# With more wares than this, `shop` lists only its shelves.
MOST_LISTED = 100


def _shelf_of(gear: Gear) -> str:
    return {Weapon: "Weapons", Armor: "Armor", Shield: "Shields"}.get(type(gear), "Supplies")


@per_catalog
def shelves(catalog: Catalog) -> dict[str, list[Gear]]:
    """What is on sale, by the name of each shelf that is not empty."""
    found: dict[str, list[Gear]] = {shelf: [] for shelf in _NOTES}
    for ware in catalog.of(Gear).offered:
        found[_shelf_of(ware)].append(ware)
    return {shelf: wares for shelf, wares in found.items() if wares}


@per_catalog
def _aisles(catalog: Catalog) -> dict[Word, list[Gear]]:
    """The shelves, and then the weapons of each Skill."""
    found = {
        Word((shelf, shelf.replace("Armor", "armour"))): wares
        for shelf, wares in shelves(catalog).items()
    }
    for weapon in catalog.of(Weapon).offered:
        found.setdefault(Word((catalog.of(Skill)[weapon.skill].name,)), []).append(weapon)
    return found


def _bundle(gear: Gear) -> int:
    return gear.bundle if isinstance(gear, Supply) else 1


def _columns(gear: Gear, catalog: Catalog) -> dict[str, object]:
    build: dict[str, object] = {"Hard": gear.hardness, "Health": gear.health, "Size": gear.size}
    match gear:
        case Weapon():
            marks = ["2H"] * (gear.hands == 2) + list(gear.marks) + ["guard"] * gear.is_guarded
            marks += notes(gear.harms, gear.range, gear.area)
            marks += [f"reach {gear.reach}"] * (gear.reach > 1)
            skill = catalog.of(Skill)[gear.skill].name
            return {"Skill": skill, "Dmg": gear.damage, **build, "Notes": ", ".join(marks)}
        case Armor():
            slowing = f"-{SPEED_LOST_PERCENT[gear.weight]}% ({gear.weight})"
            return {"Soak": gear.soak, "Speed": slowing, **build}
        case Shield():
            return {"Defence": gear.defence, **build}
    return {"For": _bundle(gear)}


def price_list(wares: Sequence[Gear], catalog: Catalog = BOOK.catalog) -> Table:
    rows = [(catalog.label(one), one.cost, *_columns(one, catalog).values()) for one in wares]
    return table(rows, ("Name", "Cost", *_columns(wares[0], catalog)))


def listing(wares: Sequence[Gear], catalog: Catalog = BOOK.catalog) -> Iterator[Block]:
    names = [shelf for shelf in _NOTES if shelf in map(_shelf_of, wares)]
    for shelf in names:
        if len(names) > 1:
            yield Heading(shelf)
        yield price_list([ware for ware in wares if _shelf_of(ware) == shelf], catalog)
        yield paragraph("{}", _NOTES[shelf])
    yield paragraph(
        "Costs are in coins: `buy {}`. Dmg is Damage and Hard is Hardness. "
        "These figures are house values (H); see `rules gear`.",
        wares[0].name,
    )


@per_catalog
def front(catalog: Catalog) -> tuple[Block, ...]:
    """What `shop` shows, with no other words."""
    wares = catalog.of(Gear).offered
    if not wares:
        return (paragraph("Nothing is on sale here."),)
    if len(wares) <= MOST_LISTED:
        return tuple(listing(wares, catalog))
    return (
        Heading("The shop"),
        table((shelf, count(len(on_it), "item")) for shelf, on_it in shelves(catalog).items()),
        paragraph(
            "Name a shelf, as in `shop {}`; or a weapon's Skill, or an item.",
            next(iter(shelves(catalog))),
        ),
    )


def _on_sale(typed: str, catalog: Catalog) -> Gear:
    return shelf_for(typed, catalog).find(typed, "item", "shop")


def shop(typed: str, catalog: Catalog = BOOK.catalog) -> list[Block]:
    if name_key(typed) in ("", "all", "everything"):
        return list(front(catalog))
    aisle = match(typed, _aisles(catalog))
    is_whole = aisle is not None and name_key(typed) == name_key(aisle.name)
    if aisle and (is_whole or not catalog.of(Gear).exactly(typed)):
        return [Heading(aisle.name), *listing(_aisles(catalog)[aisle], catalog)]
    gear = _on_sale(typed, catalog)
    return [Heading(gear.name), *listing([gear], catalog)]


def _paying(sheet: Sheet, cost: int, what: str) -> Sheet:
    if cost > sheet.coins:
        price = count(cost, "coin")
        raise Refusal(
            "You cannot afford {}: it costs {}, and you have {}.", what, price, sheet.coins
        )
    return replace(sheet, coins=sheet.coins - cost)


def in_need_of_repair(sheet: Sheet, typed: str) -> Item:
    stacks = BELONGINGS.stacks_named(sheet, typed)
    for stack in reversed(stacks):
        if stack.damage and stack.place != "mending":
            return stack
    state = "is already being repaired" if stacks[-1].damage else "needs no repair"
    raise Refusal("Your {} {}.", stacks[0].gear.name, state)


def _buy_repair(sheet: Sheet, typed: str) -> Change[Sheet]:
    item = in_need_of_repair(sheet, typed)
    sheet = moved(_paying(sheet, item.damage, "that repair"), item, "mending")
    said = notice(
        "You pay {} to have your {} repaired. It will be back with you in {}.",
        *(count(item.damage, "coin"), item.gear.name, count(item.damage, "day")),
    )
    return Change(sheet, (said,), f"sends {item.gear.counted(1)} for repair.")


def buy(sheet: Sheet, typed: str) -> Change[Sheet]:
    require_awake(sheet)
    word, rest = first_word(typed)
    if word in ("repair", "repairs") and not sheet.catalog.of(Gear).exactly(typed):
        return _buy_repair(sheet, rest)
    number, name = shopping.read_order(typed)
    gear = _on_sale(name, sheet.catalog)
    bundles = -(-(number or 1) // _bundle(gear))
    bought = bound_to(sheet.catalog, Item(gear.key, bundles * _bundle(gear)))
    cost = bundles * gear.cost
    sheet = added(_paying(sheet, cost, bought.label), bought)
    verb = {Weapon: "wield", Shield: "wield", Armor: "wear"}.get(type(gear), "")
    said = shopping.receipt(bought, cost, str(sheet.coins), verb)
    if isinstance(gear, Weapon) and not (skill := skill_term(sheet, gear.skill)).value:
        said = notice("{} You have no ranks in its Skill, {}.", said.spans, skill.name)
    return Change(sheet, (said,), f"buys {bought.label}.")


def sell(sheet: Sheet, typed: str) -> Change[Sheet]:
    require_awake(sheet)
    sheet, parcel = BELONGINGS.extract(sheet, typed)
    if parcel.key == COIN.key:
        raise Refusal("The shop does not buy coins. `inventory` lists your other things.")
    gear = all_gear(sheet.catalog)[parcel.key]
    worth = max(0, gear.cost - parcel.damage) * parcel.count // _bundle(gear)
    price = worth // 2 if sheet.is_finished else worth
    sheet = replace(sheet, coins=sheet.coins + price)
    return shopping.sale(sheet, parcel, price, str(sheet.coins))
