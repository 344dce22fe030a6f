"""Lists the shop's shelves, and buys, sells and repairs."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from world.rules import shopping
from world.rules.belongings import added, moved
from world.rules.furryfaire.belongings import BELONGINGS, gear_named
from world.rules.furryfaire.derived import require_awake, skill
from world.rules.furryfaire.gear import (
    COIN,
    GEAR,
    SPEED_LOST_PERCENT,
    WARES,
    WEAPONS,
    Armor,
    Gear,
    Shield,
    Supply,
    Weapon,
)
from world.rules.furryfaire.sheet import Item, Sheet
from world.rules.furryfaire.tables import SKILLS, Word
from world.rules.parsing import first_word, match
from world.rules.results import Change
from world.text.message import Block, Heading, Refusal, Table, notice, paragraph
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
_SHELVES = (
    Word(("Weapons",)),
    Word(("Armor", "armour")),
    Word(("Shields",)),
    Word(("Supplies",)),
    *(Word((SKILLS[key].name,)) for key in dict.fromkeys(weapon.skill for weapon in WEAPONS)),
)


def _shelf_of(gear: Gear) -> str:
    return {Weapon: "Weapons", Armor: "Armor", Shield: "Shields"}.get(type(gear), "Supplies")


def _columns(gear: Gear) -> dict[str, object]:
    build: dict[str, object] = {"Hard": gear.hardness, "Health": gear.health, "Size": gear.size}
    match gear:
        case Weapon():
            notes = ["2H"] * (gear.hands == 2) + list(gear.marks)
            notes += [f"Range {gear.range}"] * bool(gear.range)
            notes += [f"reach {gear.reach}"] * (gear.reach > 1)
            own: dict[str, object] = {"Skill": SKILLS[gear.skill].name, "Dmg": gear.damage}
            return own | build | {"Notes": ", ".join(notes)}
        case Armor():
            slowing = f"-{SPEED_LOST_PERCENT[gear.weight]}% ({gear.weight})"
            return {"Soak": gear.soak, "Speed": slowing, **build}
        case Shield():
            return {"Defence": gear.defence, **build}
    return {"For": gear.bundle if isinstance(gear, Supply) else 1}


def price_list(wares: Sequence[Gear]) -> Table:
    return shopping.price_table(wares, _columns)


def listing(wares: Sequence[Gear]) -> Iterator[Block]:
    shelves = dict.fromkeys(map(_shelf_of, wares))
    for shelf in shelves:
        if len(shelves) > 1:
            yield Heading(shelf)
        yield price_list([ware for ware in wares if _shelf_of(ware) == shelf])
        yield paragraph("{}", _NOTES[shelf])
    yield paragraph(
        "Costs are in coins: `buy {}`. Dmg is Damage and Hard is Hardness. "
        "These figures are house values (H); see `rules gear`.",
        wares[0].name,
    )


def shop(typed: str) -> list[Block]:
    if name_key(typed) in ("", "all", "everything"):
        return list(listing(WARES))
    if shelf := match(typed, _SHELVES):
        by_skill: list[Gear] = [one for one in WEAPONS if SKILLS[one.skill].name == shelf.name]
        wares = by_skill or [ware for ware in WARES if _shelf_of(ware) == shelf.name]
        return [Heading(shelf.name), *listing(wares)]
    gear = gear_named(typed)
    return [Heading(gear.name), *listing([gear])]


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
    if word in ("repair", "repairs"):
        return _buy_repair(sheet, rest)
    number, name = shopping.read_order(typed)
    gear = gear_named(name)
    lot = Item(gear.key).lot
    bundles = -(-(number or 1) // lot)
    bought, cost = Item(gear.key, bundles * lot), bundles * gear.cost
    sheet = added(_paying(sheet, cost, bought.label), bought)
    verb = {Weapon: "wield", Shield: "wield", Armor: "wear"}.get(type(gear), "")
    said = shopping.receipt(bought, cost, str(sheet.coins), verb)
    if isinstance(gear, Weapon) and not skill(sheet, gear.skill):
        said = notice("{} You have no ranks in its Skill, {}.", said.spans, SKILLS[gear.skill].name)
    return Change(sheet, (said,), f"buys {bought.label}.")


def sell(sheet: Sheet, typed: str) -> Change[Sheet]:
    require_awake(sheet)
    sheet, parcel = BELONGINGS.extract(sheet, typed)
    if parcel.key == COIN.key:
        raise Refusal("The shop does not buy coins. `inventory` lists your other things.")
    worth = max(0, GEAR[parcel.key].cost - parcel.damage) * parcel.count // Item(parcel.key).lot
    price = worth // 2 if sheet.is_finished else worth
    sheet = replace(sheet, coins=sheet.coins + price)
    return shopping.sale(sheet, parcel, price, str(sheet.coins))
