"""Wields, wears and puts away gear, counting the character's hands."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from world.rules.belongings import moved
from world.rules.furre import build, derived
from world.rules.furre.belongings import BELONGINGS
from world.rules.furre.book.gear import Armor, Gear, Shield, Weapon
from world.rules.furre.sheet import Item, Place, Sheet, require_awake
from world.rules.results import Change
from world.text.message import Notice, Paragraph, Refusal, notice, paragraph
from world.text.wording import series

GRIP_WORDS: dict[Place, str] = {
    "main": "in one hand",
    "off": "in the off hand",
    "both": "in both hands",
}
_GRIP = re.compile(
    r"(?i)(?<![ =,])[ =,]++(?:(?:in|with) )?(?:(?:the|my) )?"
    r"(?:(?P<both>two|both|2)|(?P<off>off|left)|(?P<main>one|main|right|1))"
    r"(?:[ -]?(?:hands?|handed|paws?|h))?$"
)


def usual_grip(sheet: Sheet, gear: Weapon | Shield) -> Place:
    if isinstance(gear, Shield):
        return "main" if "one_handed" in sheet.traits else "off"
    return "both" if gear.hands == "two" else "main"


def with_hands_counted(sheet: Sheet) -> Sheet:
    """Puts away whatever a character who has become One-handed can no longer hold."""
    if "one_handed" in sheet.traits:
        for item in derived.held(sheet):
            if item.place != "main":
                sheet = moved(sheet, item, "carried")
    return sheet


def warnings(sheet: Sheet, gear: Gear, place: Place | None = None) -> Iterator[Notice]:
    """How this would serve the character badly, in the given grip or its usual one."""
    deft = build.attribute(sheet, "DEFT")
    if isinstance(gear, Armor) and gear.deft_limit and deft > gear.deft_limit:
        yield notice("{} caps your DEFT of {} at {} while worn.", gear.name, deft, gear.deft_limit)
    if isinstance(gear, Armor) and gear.perception:
        yield notice("In the {} you are at {} to notice things.", gear.name, gear.perception)
    if isinstance(gear, Weapon | Shield):
        yield from _weakness_warning(sheet, gear, place or usual_grip(sheet, gear))
    if not isinstance(gear, Weapon):
        return
    if "one_handed" in sheet.traits and (gear.hands == "two" or gear.needs_reloading):
        use = "reload" if gear.needs_reloading else "use"
        yield notice("The {} takes two hands to {}, and you are One-handed.", gear.name, use)
    if (key := derived.ammunition(sheet, gear)) and all(item.key != key for item in sheet.items):
        shot = sheet.catalog.of(Gear)[key]
        yield notice("You have nothing to shoot: `buy {} {}`.", 4 * shot.lot, shot.plural)


def _weakness_warning(sheet: Sheet, gear: Weapon | Shield, place: Place) -> Iterator[Notice]:
    short = derived.shortfall(sheet, gear, place)
    if not short:
        return
    yield notice(
        "You are too weak for the {}: {} it needs PHYS {}, and you have {}, so you use it at -{}.",
        *(gear.name, GRIP_WORDS[place], derived.phys_needed(sheet, gear, place)),
        *(build.attribute(sheet, "PHYS"), short),
    )
    has_hands = (
        isinstance(gear, Weapon) and gear.hands != "one" and "one_handed" not in sheet.traits
    )
    if has_hands and derived.shortfall(sheet, gear, "both") < short:
        needed = derived.phys_needed(sheet, gear, "both")
        yield notice("In both hands it needs only {}: `wield {} two hands`.", needed, gear.name)


def advice_on_unused_gear(sheet: Sheet) -> Iterator[Paragraph]:
    weapons = [item.gear for item in sheet.items if isinstance(item.gear, Weapon)]
    armor = [item.gear for item in sheet.items if isinstance(item.gear, Armor)]
    if weapons and not derived.held(sheet):
        yield paragraph("Your hands are empty: `wield {}`.", weapons[0].name)
    if armor and not derived.worn(sheet):
        yield paragraph("Armor only helps when it is on: `wear {}`.", armor[0].name)


def _check_grip(sheet: Sheet, gear: Weapon | Shield, place: Place) -> None:
    hands = gear.hands if isinstance(gear, Weapon) else "one"
    if "one_handed" in sheet.traits and hands == "two":
        raise Refusal("The {} takes two hands, and you are One-handed.", gear.name)
    if "one_handed" in sheet.traits and place != "main":
        raise Refusal("You are One-handed. Type `wield {}`.", gear.name)
    if hands == "two" and place != "both":
        raise Refusal("The {} always takes two hands. Type `wield {}`.", gear.name, gear.name)
    if hands == "one" and place == "both":
        raise Refusal("The {} is for one hand only. Type `wield {}`.", gear.name, gear.name)


def split_grip(typed: str) -> tuple[str, Place | None]:
    typed = " ".join(typed.split())
    if grip := _GRIP.search(typed):
        return typed[: grip.start()], next(place for place in GRIP_WORDS if grip[place])
    return typed, None


def wield(sheet: Sheet, typed: str) -> Change[Sheet]:
    require_awake(sheet)
    name, place = split_grip(typed)
    stacks = BELONGINGS.stacks_named(sheet, name)
    gear = stacks[0].gear
    if isinstance(gear, Armor):
        raise Refusal("That is worn, not wielded. Type `wear {}`.", gear.name)
    if not isinstance(gear, Weapon | Shield):
        raise Refusal("{} need no wielding: carrying them is enough.", gear.plural)
    place = place or usual_grip(sheet, gear)
    _check_grip(sheet, gear, place)
    if any(stack.place == place and stack.damage == stacks[0].damage for stack in stacks):
        raise Refusal("You already hold the {} {}.", gear.name, GRIP_WORDS[place])

    def is_in_the_way(item: Item) -> bool:
        is_second_shield = isinstance(gear, Shield) and isinstance(item.gear, Shield)
        return item.place in (place, "both") or place == "both" or is_second_shield

    in_the_way = [item for item in derived.held(sheet) if is_in_the_way(item)]
    # Changing a grip comes before drawing a spare, and that before emptying the other hand.
    chosen = min(stacks, key=lambda s: (s.damage, s not in in_the_way, s.place != "carried"))
    if isinstance(gear, Shield) and chosen.damage >= gear.hits:
        raise Refusal("That {} is broken. `shop shields` has new ones.", gear.name)
    done = f"{replace(chosen, count=1).label} {GRIP_WORDS[place]}"
    return _equip(sheet, chosen, place, in_the_way, ("put away", "puts away"), ("hold", done))


def wear(sheet: Sheet, typed: str) -> Change[Sheet]:
    require_awake(sheet)
    stacks = BELONGINGS.stacks_named(sheet, typed)
    gear = stacks[0].gear
    if isinstance(gear, Shield):
        return wield(sheet, typed)
    if not isinstance(gear, Armor):
        raise Refusal("Only armor and helmets are worn. To hold a weapon, `wield` it.")
    chosen = min(stacks, key=lambda stack: (stack.damage, stack.place != "worn"))
    if chosen.place == "worn":
        raise Refusal("You are already wearing the {}.", gear.name)
    in_the_way = [item for item, armor in derived.worn(sheet) if armor.category == gear.category]
    done = replace(chosen, count=1).label
    return _equip(sheet, chosen, "worn", in_the_way, ("take off", "takes off"), ("wear", done))


def _equip(
    sheet: Sheet,
    chosen: Item,
    place: Place,
    in_the_way: list[Item],
    clearing: tuple[str, str],
    action: tuple[str, str],
) -> Change[Sheet]:
    displaced = [item for item in in_the_way if item != chosen]
    for item in displaced:
        sheet = moved(sheet, item, "carried")
    sheet = moved(sheet, chosen, place)
    cleared = series(item.label for item in displaced)
    yours, theirs = (f"{verb} {cleared} and " if displaced else "" for verb in clearing)
    verb, thing = action
    said = notice("You {}now {} {}.", yours, verb, thing)
    blocks = (said, *warnings(sheet, chosen.gear, place))
    return Change(sheet, blocks, f"{theirs}now {verb}s {thing}.")


def remove(sheet: Sheet, typed: str) -> Change[Sheet]:
    require_awake(sheet)
    in_use = [item for item in sheet.items if item.place != "carried"]
    if not in_use:
        raise Refusal("You are not wearing or holding anything.")
    if typed.strip().lower() != "all":
        stacks = BELONGINGS.stacks_named(sheet, typed)
        in_use = [stack for stack in stacks if stack.place != "carried"][-1:]
        if not in_use:
            raise Refusal("You are only carrying that. To part with it, `drop` or `sell` it.")
    for item in in_use:
        sheet = moved(sheet, item, "carried")
    things = series(item.label for item in in_use)
    way = ("take", "off") if all(item.place == "worn" for item in in_use) else ("put", "away")
    said = notice("You {} {} {}.", *way, things)
    return Change(sheet, (said,), f"{way[0]}s {way[1]} {things}.")
