"""Draws a sheet for its player, and the public part of it for others."""

from collections.abc import Iterator

from world.rules.furre import build, derived, health
from world.rules.furre.book.gear import Armor, Shield, Weapon
from world.rules.furre.book.skills import Kind
from world.rules.furre.book.tables import (
    ATTRIBUTES,
    HOBBY,
    INJURY_PENALTY,
    TABLED_BLOWS,
    level_name,
    through_armor,
)
from world.rules.furre.book.types_and_houses import House, Type
from world.rules.furre.checks import Task, modifiers_for
from world.rules.furre.equipment import GRIP_WORDS, advice_on_unused_gear
from world.rules.furre.listings import sentence
from world.rules.furre.sheet import Item, Sheet
from world.text.message import Block, Heading, paragraph, table
from world.text.wording import count, series


def show(sheet: Sheet, name: str) -> list[Block]:
    return [
        Heading(name if sheet.is_finished else f"{name} (unfinished)"),
        table(_essentials(sheet)),
        *_traits(sheet),
        *_skills(sheet),
        Heading("Attacks"),
        table(_attacks(sheet), ("Attack", "Roll", "Damage", "Notes")),
        paragraph("To hit, roll 2d10 at or under this, less your foe's Defense."),
        *_armor(sheet),
        Heading("Gear"),
        table(_gear(sheet)),
    ]


def _attributes(sheet: Sheet) -> str:
    return ", ".join(f"{name} {build.attribute(sheet, name)}" for name in ATTRIBUTES)


def _type_name(sheet: Sheet) -> str:
    return sheet.catalog.label(sheet.catalog.of(Type)[sheet.type]) if sheet.type else "not chosen"


def _tongues(sheet: Sheet, kind: Kind) -> str:
    return ", ".join(
        skill.name.removesuffix(" script") + (f" ({level_name(level)})" if level > HOBBY else "")
        for skill, level in build.known(sheet, kind)
        if not build.bar_to(sheet, skill)
    )


def _essentials(sheet: Sheet) -> Iterator[tuple[str, str]]:
    house = f", of {sheet.catalog.of(House)[sheet.house].title}" if sheet.house else ""
    pedigree = f" (Pedigree {rank})" if (rank := build.pedigree(sheet)) else ""
    yield "Type", _type_name(sheet) + house + pedigree
    deft = derived.usable_deft(sheet)
    is_capped = deft < build.attribute(sheet, "DEFT")
    yield "Attributes", _attributes(sheet) + f" (armor caps DEFT at {deft})" * is_capped
    state = health.condition(sheet)
    penalty = f" ({INJURY_PENALTY} to rolls)" * (state.is_awake and bool(derived.injury(sheet)))
    most = derived.max_hit_points(sheet)
    yield "Hit points", f"{derived.hit_points(sheet)} of {most}, {state.words}{penalty}"
    yield "Initiative", str(derived.initiative(sheet))
    yield "Move", count(derived.move(sheet), "square")
    melee, missile = derived.defense(sheet, "melee"), derived.defense(sheet, "missile")
    yield "Melee Defense", f"{melee.value:+} ({melee.source})"
    yield "Missile Defense", f"{missile.value:+} ({missile.source})"
    yield "Languages", _tongues(sheet, "language") or "none"
    yield "Scripts", _tongues(sheet, "script") or "none"


def _traits(sheet: Sheet) -> Iterator[Block]:
    for title, is_advantage in (("Advantages", True), ("Disadvantages", False)):
        rows = [
            (
                sheet.catalog.label(trait),
                sentence(trait.effect or "story trait") + " Secret." * trait.is_supernatural,
            )
            for trait in build.traits(sheet)
            if trait.is_advantage == is_advantage
        ]
        if not is_advantage:
            lowered = sheet.lowered if sheet.is_finished else build.lowered_bases(sheet)
            rows += [(f"Lowered {name}", f"-1 to base {name}.") for name in lowered]
        if rows:
            yield Heading(title)
            yield table(rows)


def _skills(sheet: Sheet) -> Iterator[Block]:
    yield Heading("Skills")
    rows = [
        (
            sheet.catalog.label(skill),
            level_name(level),
            "cannot be used"
            if build.bar_to(sheet, skill)
            else f"{derived.total(modifiers_for(sheet, Task(skill)))} or less",
        )
        for skill, level in build.known(sheet, "skill")
    ]
    if rows:
        yield table(rows, ("Skill", "Level", "Roll"))
    if free := build.free_slots(sheet):
        yield paragraph("You have {} to fill: `sheet skill`.", build.slot_words(free))
    elif not rows:
        yield paragraph("None.")


def _attacks(sheet: Sheet) -> Iterator[tuple[object, ...]]:
    injury = derived.total(derived.injury(sheet))

    def row(attack: derived.Attack, *notes: str) -> tuple[object, ...]:
        return attack.name, f"{attack.target + injury} or less", attack.damage, ", ".join(notes)

    for item in derived.held(sheet):
        if isinstance(item.gear, Weapon):
            attack = derived.weapon_attack(sheet, item.gear, item.place)
            notes = [GRIP_WORDS[item.place], *[f"range {attack.range}"] * bool(attack.range)]
            notes += ["energy"] * (item.gear.kind == "energy")
            if short := derived.shortfall(sheet, item.gear, item.place):
                notes.append(f"{short} PHYS short")
            yield row(attack, *notes)
    yield row(derived.punch(sheet))
    yield row(derived.kick(sheet))


def _armor(sheet: Sheet) -> Iterator[Block]:
    physical, energy = derived.total_armor(sheet, "physical"), derived.total_armor(sheet, "energy")
    yield Heading("Armor")
    if not (physical or energy):
        yield paragraph("None: all damage gets through.")
        return
    yield paragraph("{} physical and {} energy. What gets through each blow:", physical, energy)
    lines = (
        (kind, *(through_armor(blow, armor) for blow in TABLED_BLOWS))
        for kind, armor in (("Physical", physical), ("Energy", energy))
    )
    yield table(lines, ("Blow", *map(str, TABLED_BLOWS)))


def _described(item: Item) -> str:
    gear, words = item.gear, item.label
    if item.place in GRIP_WORDS:
        words += f" {GRIP_WORDS[item.place]}"
    if isinstance(gear, Shield):
        words += f" ({max(0, gear.hits - item.damage)} of {gear.hits} Hits)"
    elif isinstance(gear, Armor) and item.damage:
        words += f" (-{item.damage} protection)"
    return words


def _gear(sheet: Sheet) -> Iterator[tuple[str, str]]:
    for title, items in (
        ("Holding", derived.held(sheet)),
        ("Wearing", [item for item, _ in derived.worn(sheet)]),
        ("Carrying", [item for item in sheet.items if item.place == "carried"]),
    ):
        yield title, series(map(_described, items)) or "nothing"
    yield "Coins", f"{sheet.coins:,}"


def inventory(sheet: Sheet) -> list[Block]:
    return [Heading("Inventory"), table(_gear(sheet)), *advice_on_unused_gear(sheet)]


def glance(sheet: Sheet) -> str:
    worn = series(item.label for item, _ in derived.worn(sheet))
    held = series(item.label for item in derived.held(sheet))
    parts = [f"{verb} {things}" for verb, things in (("wears", worn), ("holds", held)) if things]
    return f"{', and '.join(parts)}." if parts else ""


def show_public(sheet: Sheet, name: str) -> list[Block]:
    """Only a few traits are listed, since a full list would show what the rest had paid for."""
    if not sheet.is_finished:
        return [Heading(name), paragraph("This sheet is not finished yet.")]
    skills = (f"{skill.name} ({level_name(level)})" for skill, level in build.known(sheet, "skill"))
    rows = (
        ("Type", _type_name(sheet)),
        ("Attributes", _attributes(sheet)),
        ("Condition", health.condition(sheet).words),
        (
            "Plain to see",
            ", ".join(trait.name for trait in build.traits(sheet) if trait.is_visible),
        ),
        ("Skills", ", ".join(skills)),
        ("Holding", series(item.label for item in derived.held(sheet))),
        ("Wearing", series(item.label for item, _ in derived.worn(sheet))),
    )
    return [
        Heading(name),
        table(row for row in rows if row[1]),
        paragraph("Other traits, languages and belongings are for you to find out in play."),
    ]
