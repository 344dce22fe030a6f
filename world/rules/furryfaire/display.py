"""Draws a sheet for its player, and the public part of it for others."""

from collections.abc import Iterator

from world.rules.furryfaire import derived, health, points
from world.rules.furryfaire.book import describing
from world.rules.furryfaire.equipment import PLACE_WORDS
from world.rules.furryfaire.gear import Weapon
from world.rules.furryfaire.guide import advice_on_unused_gear, skills_text
from world.rules.furryfaire.pool import SIDES
from world.rules.furryfaire.sheet import Item, Sheet
from world.rules.furryfaire.tables import ATTRIBUTES, Attribute
from world.text.message import Block, Heading, paragraph, table
from world.text.wording import count, series


def show(sheet: Sheet, name: str) -> list[Block]:
    blocks: list[Block] = [
        Heading(name if sheet.is_finished else f"{name} (unfinished)"),
        table(_essentials(sheet)),
        Heading("Attacks"),
        table(_attacks(sheet), ("Attack", "Dice", "Keep", "Damage", "Notes")),
        paragraph("A foe's Defence takes dice away. One success hits: see `rules dice`."),
    ]
    if traits := derived.traits(sheet):
        catalog = sheet.catalog
        rows = [(catalog.label(one), describing.trait_text(one, catalog)) for one in traits]
        blocks += [Heading("Traits and Powers"), table(rows)]
    if sheet.sources:
        rows = [
            (one.name, f"{describing.SOURCE_WORDS[one.kind]} {one.value}") for one in sheet.sources
        ]
        blocks += [Heading("Granted by a GM"), table(rows)]
    return [*blocks, *inventory(sheet)]


def _attribute(sheet: Sheet, name: Attribute) -> str:
    now, rank = derived.attribute(sheet, name), derived.rank(sheet, name)
    return f"{name} {now}" + f" of {rank}" * (now < rank)


def _essentials(sheet: Sheet) -> Iterator[tuple[str, str]]:
    yield "Attributes", ", ".join(_attribute(sheet, name) for name in ATTRIBUTES)
    yield "Skills", skills_text(sheet)
    state = health.condition(sheet).words
    yield "Health", f"{derived.health(sheet)} of {derived.max_health(sheet)}, {state}"
    yield "Essence", f"{derived.essence(sheet)} of {derived.max_essence(sheet)}"
    for trait in ("Defence", "Resolve", "Resistance"):
        skill = derived.active_skill(sheet, trait)
        active = f" (Active Defence adds {skill.name} {skill.value})" * bool(skill.value)
        yield trait, f"{derived.resisting(sheet, trait)}{active}"
    yield "Soak roll", derived.soak_pool(sheet, 0).sums
    initiative, extra = derived.initiative(sheet), derived.additional_actions(sheet)
    least, most = (derived.actions_for(initiative + face) for face in (1, SIDES))
    yield (
        "Initiative",
        f"{initiative}, for {least} to {most} Actions a Round"
        + f", and {extra} more" * bool(extra),
    )
    yield "Speed", f"{count(derived.speed(sheet), 'yard')} a Round"
    yield "Size", str(sheet.size)
    yield (
        "Growth",
        f"{derived.growth(sheet)}, with {count(points.points_left(sheet), 'point')} spare",
    )
    if sapped := sheet.body.sapped:
        yield "Lost for the scene", ", ".join(f"{lost} {name}" for name, lost in sapped.items())
    if sheet.overrides:
        yield "Set by a GM", ", ".join(sheet.overrides)


def _attacks(sheet: Sheet) -> Iterator[tuple[object, ...]]:
    keep = derived.attribute(sheet, "Physical")
    listed = set()
    for item in (*derived.held(sheet), *sheet.items):
        if isinstance(gear := item.gear, Weapon) and gear not in listed:
            listed.add(gear)
            notes = [PLACE_WORDS[item.place], *gear.marks]
            notes += describing.notes(gear.harms, gear.range, gear.area)
            dice = derived.pool(sheet, "Physical", gear.skill).size
            yield (
                gear.name,
                dice,
                keep,
                derived.damage(sheet, derived.rating(item)),
                ", ".join(notes),
            )
    for power in derived.powers(sheet):
        pool = derived.pool(sheet, power.attribute, power.skill)
        notes = [
            describing.roll_text(power, sheet.catalog),
            *describing.notes(power.harms, power.range, power.area),
        ]
        yield power.name, pool.size, pool.attribute.value, power.damage, ", ".join(notes)
    is_main_full = any(item.place == "main" for item in sheet.items)
    note = "a punch is off-hand" * is_main_full if derived.free_hands(sheet) else "no hand is free"
    dice = derived.pool(sheet, "Physical", "unarmed").size
    yield "Punch or kick", dice, keep, derived.damage(sheet), note


def _state(item: Item) -> str:
    health_left = f", Health {max(0, item.gear.health - item.damage)} of {item.gear.health}"
    days = f", {count(item.damage, 'day')} to go" * (item.place == "mending")
    return PLACE_WORDS[item.place] + health_left * bool(item.damage) + days


def inventory(sheet: Sheet) -> list[Block]:
    rows = [
        (i.gear.name if i.count == 1 else i.gear.counted(i.count), _state(i)) for i in sheet.items
    ]
    blocks: list[Block] = [Heading("Gear"), table([*rows, ("Coins", f"{sheet.coins:,}")])]
    for item in [item for item in sheet.items if item.damage and item.place != "mending"][:1]:
        name = item.gear.name
        blocks.append(paragraph("To mend it: `buy repair {}` or `check repair {}`.", name, name))
    return [*blocks, *advice_on_unused_gear(sheet)]


def glance(sheet: Sheet) -> str:
    armor, hands = derived.worn(sheet), derived.held(sheet)
    parts = [f"wears {armor.label}"] if armor else []
    parts += [f"holds {series(item.label for item in hands)}"] * bool(hands)
    return f"{', and '.join(parts)}." if parts else ""


def show_public(sheet: Sheet, name: str) -> list[Block]:
    seen = [item.label for item in (*derived.held(sheet), derived.worn(sheet)) if item]
    rows = (
        ("Size", str(sheet.size)),
        ("Condition", health.condition(sheet).words),
        ("Gear in view", ", ".join(seen) or "none"),
    )
    return [Heading(name), table(rows)]
