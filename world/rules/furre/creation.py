"""Takes the steps of character creation, which are whatever follows the word `sheet`."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from world.rules.capabilities import Options
from world.rules.catalog import Catalog, bound_to
from world.rules.furre import build, listings, validation
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.lookup import skill_named, trait_named
from world.rules.furre.book.skills import Kind, Skill
from world.rules.furre.book.tables import (
    ATTRIBUTES,
    HIGHEST,
    HOBBY,
    LEVEL_NAMES,
    LOWERED_BASE_PAYS,
    LOWEST,
    attribute_named,
)
from world.rules.furre.book.traits import Trait
from world.rules.furre.book.types_and_houses import House, Type
from world.rules.furre.equipment import with_hands_counted
from world.rules.furre.guide import guide
from world.rules.furre.sheet import Sheet
from world.rules.parsing import find, first_word, match, number
from world.rules.results import Change
from world.text.message import Block, Refusal, Span, notice
from world.text.names import pick
from world.text.wording import count, series

# A step gives the new sheet, and a sentence on what it did.
Step = Callable[[Sheet, str], tuple[Sheet, str]]

_SYNONYMS = {
    word: verb
    for verb, words in {
        "type": "types",
        "stats": "stat attribute attributes",
        "take": "trait traits",
        "advantages": "advantage",
        "disadvantages": "disadvantage disads",
        "drop": "",
        "lower": "",
        "restore": "",
        "house": "houses",
        "skill": "skills",
        "language": "languages",
        "script": "scripts writing",
        "native": "",
    }.items()
    for word in (verb, *words.split())
}
_SLOT_KINDS: dict[str, Kind] = {"skill": "skill", "language": "language", "script": "script"}
_LEVEL_WORDS = "|".join(LEVEL_NAMES.values())


def blank(options: Options, catalog: Catalog = PRINTED) -> Sheet:
    return bound_to(catalog, Sheet(base_language=validation.base_language(options)))


def under(sheet: Sheet, options: Options) -> Sheet:
    """An unfinished sheet follows the Group's language, should that change."""
    if sheet.is_finished:
        return sheet
    return replace(sheet, base_language=validation.base_language(options))


def is_edit(typed: str) -> bool:
    return first_word(typed)[0] in _SYNONYMS


def edit(sheet: Sheet, typed: str, options: Options) -> Change[Sheet]:
    word, rest = first_word(typed)
    if word not in _SYNONYMS:
        raise Refusal(
            "After `sheet` comes one of {}. Type one by itself to see its choices.",
            series(dict.fromkeys(_SYNONYMS.values()), "or"),
        )
    verb, sheet = _SYNONYMS[word], under(sheet, options)
    if not rest.strip(" ,"):
        return Change(sheet, tuple(listings.choices(verb, sheet, options)))
    if sheet.is_finished:
        return _fill_open_slots(sheet, verb, rest)
    changed, said = take_step(sheet, verb, rest, options)
    return Change(changed, (notice("{}", said), *guide(changed, options)))


def take_step(sheet: Sheet, verb: str, rest: str, options: Options) -> tuple[Sheet, str]:
    if verb in _SLOT_KINDS:
        changed, said = _set_skills(sheet, rest, _SLOT_KINDS[verb])
    else:
        changed, said = _STEPS[verb](sheet, rest)
    if verb == "type" and validation.is_barred_bugge(changed, options):
        raise Refusal("This Group has no Bugges. Type `sheet type` to see what you can be.")
    for conflict in validation.trait_conflicts(changed):
        raise Refusal("{}", conflict)
    withdrawn = set(validation.not_on_offer(changed)) - set(validation.not_on_offer(sheet))
    for name in sorted(withdrawn):
        raise Refusal("{} is not on offer in this Group. `sheet {}` lists what is.", name, verb)
    return with_hands_counted(_with_purse_refigured(sheet, changed)), said


def finish(sheet: Sheet, options: Options) -> Change[Sheet]:
    if sheet.is_finished:
        raise Refusal("Your sheet is already finished. Type `sheet` to read it.")
    sheet = under(sheet, options)
    if problems := validation.problems(sheet, options):
        lines = tuple(span for problem in problems for span in (Span("\n- "), *problem))
        raise Refusal("Your sheet is not ready yet.{}", lines)
    left = build.free_slots(sheet)
    finished = replace(
        sheet,
        is_finished=True,
        attributes={name: build.attribute(sheet, name) for name in ATTRIBUTES},
        lowered=build.lowered_bases(sheet),
        open_slots=tuple(sorted(left.elements())),
    )
    blocks: list[Block] = [
        notice("Your sheet is finished. Type `sheet` to read it, or try a roll: `check Stealth`.")
    ]
    if left:
        blocks.append(notice("You still have {} to fill: `sheet skill`.", build.slot_words(left)))
    return Change(finished, tuple(blocks))


def _with_purse_refigured(before: Sheet, after: Sheet) -> Sheet:
    """What has been spent stays spent, so no change of fortune can make coins."""
    start = build.starting_coins(after)
    spent = build.starting_coins(before) - before.coins
    if spent > start:
        raise Refusal(
            "You would start with {}, and you have already spent {}. "
            "First `sell` something: until `sheet done`, you get the whole price back.",
            count(start, "coin"),
            f"{spent:,}",
        )
    return replace(after, coins=start - spent)


def _listed(typed: str) -> Iterator[str]:
    return (part.strip() for part in typed.split(",") if part.strip())


def _set_type(sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    chosen = sheet.catalog.of(Type).find(typed, "Type", "sheet type")
    return replace(sheet, type=chosen.key), f"Your Type is {chosen.name}."


def _set_stats(sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    words = re.sub(r"[=,:]", " ", typed).split()
    if len(words) == len(ATTRIBUTES) and all(word.isdigit() for word in words):
        words = [word for pair in zip(ATTRIBUTES, words, strict=True) for word in pair]
    if not words or len(words) % 2 or any(word.isdigit() for word in words[::2]):
        raise Refusal("Give each Attribute its final value: `{}`.", validation.stats_example(sheet))
    values = {}
    for word, value in zip(words[::2], words[1::2], strict=True):
        name = attribute_named(word)
        if name in values:
            raise Refusal("You gave {} twice. Give each Attribute one value.", name)
        values[name] = number(value, f"The final value of {name}", LOWEST, HIGHEST)
    said = series(f"{name} {value}" for name, value in values.items())
    return replace(sheet, attributes=sheet.attributes | values), f"You have {said}."


def with_trait(sheet: Sheet, trait: Trait) -> Sheet:
    house = "kaut" if trait.key == "wyrmme_greater_house" else sheet.house
    return replace(sheet, traits=tuple(sorted({*sheet.traits, trait.key})), house=house)


def without_trait(sheet: Sheet, trait: Trait) -> Sheet:
    return replace(
        sheet,
        traits=tuple(key for key in sheet.traits if key != trait.key),
        house=None if trait.pedigree else sheet.house,
        foreign_language=None if trait.key == "foreign" else sheet.foreign_language,
    )


def without_house(sheet: Sheet) -> Sheet:
    for trait in build.traits(sheet):
        if trait.pedigree:
            sheet = without_trait(sheet, trait)
    return sheet


def _take(sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    said = []
    for name in _listed(typed):
        trait = trait_named(name, sheet.catalog)
        if trait.key in sheet.traits:
            raise Refusal("You have {} already. `sheet drop {}` gives it up.", *[trait.name] * 2)
        sheet = with_trait(sheet, trait)
        said.append(f"You take {trait.name} ({trait.effect or 'a story trait'}).")
    return sheet, " ".join(said)


def _drop(sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    dropped = []
    for part in _listed(typed):
        own: list[Trait | Skill] = [
            *build.traits(sheet),
            *(sheet.catalog.of(Skill)[key] for key in sheet.skills),
        ]
        anything: list[Trait | Skill] = [
            *sheet.catalog.of(Trait).offered,
            *sheet.catalog.of(Skill).offered,
        ]
        chosen = match(part, own) or find(part, anything, "trait or skill", "sheet drop")
        if chosen not in own:
            raise Refusal("You have not taken {}. `sheet drop` lists what you have.", chosen.name)
        if isinstance(chosen, Trait):
            sheet = without_trait(sheet, chosen)
        else:
            sheet = replace(sheet, skills=without(sheet.skills, chosen.key))
        dropped.append(chosen.name)
    return sheet, f"You give up {series(dropped)}."


def without[K](levels: dict[K, int], key: K) -> dict[K, int]:
    return {other: level for other, level in levels.items() if other != key}


def _lower(sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    name = attribute_named(typed)
    if name in sheet.lowered:
        raise Refusal("The base of {} is already {}, and none goes lower.", name, LOWEST)
    lowered = tuple(other for other in ATTRIBUTES if other in (*sheet.lowered, name))
    said = f"The base of {name} is now {LOWEST}, which pays for {LOWERED_BASE_PAYS} points"
    return replace(sheet, lowered=lowered), f"{said} of Advantages."


def _restore(sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    name = attribute_named(typed)
    if name not in build.lowered_bases(sheet):
        raise Refusal("You have not lowered the base of {}, so there is nothing to undo.", name)
    if sheet.attributes.get(name) == LOWEST:
        sheet = replace(sheet, attributes=without(sheet.attributes, name))
    sheet = replace(sheet, lowered=tuple(other for other in sheet.lowered if other != name))
    return sheet, f"The base of {name} is {build.base(sheet, name)} again."


def set_house(sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    if typed.lower() == "none":
        return without_house(sheet), "You belong to no House."
    house = sheet.catalog.of(House).find_any(typed, "House", "sheet house")
    trait = sheet.catalog.of(Trait)[house.trait]
    sheet = replace(with_trait(without_house(sheet), trait), house=house.key)
    return sheet, f"You are of {house.title}, which takes the Advantage {trait.name}."


def _set_native(sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    language = skill_named(typed, "language", sheet.catalog)
    if language.key == sheet.base_language:
        return without_trait(
            sheet, sheet.catalog.of(Trait)["foreign"]
        ), f"You grew up speaking {language.name}."
    sheet = replace(
        with_trait(sheet, sheet.catalog.of(Trait)["foreign"]), foreign_language=language.key
    )
    return sheet, f"You grew up speaking {language.name}, so you have the Disadvantage Foreign."


def skill_choices(typed: str, kind: Kind, catalog: Catalog) -> Iterator[tuple[Skill, int | None]]:
    """Reads "Blades=vocation Dodge=job" and "Blades vocation, Dodge" alike."""
    typed = re.sub(rf"(?i)(?<=[^\s=,])\s+(?=(?:{_LEVEL_WORDS})\b)", "=", " ".join(typed.split()))
    for part in _listed(re.sub(r"(= ?[^\s,]+)", r"\1,", typed)):
        name, has_level, word = part.partition("=")
        skill = skill_named(name, kind, catalog)
        level = pick(word, LEVEL_NAMES, lambda level: [LEVEL_NAMES[level]])
        if has_level and (level is None or "-" in word):
            raise Refusal("The level is hobby, job or vocation: `sheet skill {}=job`.", skill.name)
        yield skill, level


def _likeliest_slot(sheet: Sheet, skill: Skill) -> int:
    """The best that is free for a skill, and the least for a language or script."""
    free = build.free_slots(sheet)
    return (max if skill.kind == "skill" else min)(free, default=HOBBY)


def _set_skills(sheet: Sheet, typed: str, kind: Kind) -> tuple[Sheet, str]:
    said = []
    for skill, level in skill_choices(typed, kind, sheet.catalog):
        if level is None:
            level = sheet.skills.get(skill.key, _likeliest_slot(sheet, skill))
        sheet = replace(sheet, skills=sheet.skills | {skill.key: level})
        said.append(f"{skill.name} as a {LEVEL_NAMES[level]}")
    return sheet, f"You take {series(said)}."


def _fill_open_slots(sheet: Sheet, verb: str, typed: str) -> Change[Sheet]:
    if verb not in _SLOT_KINDS or not sheet.open_slots:
        raise Refusal("Your sheet is finished. `raise` improves a skill; a GM can change the rest.")
    said = []
    for skill, chosen in skill_choices(typed, _SLOT_KINDS[verb], sheet.catalog):
        level = _likeliest_slot(sheet, skill) if chosen is None else chosen
        free = build.free_slots(sheet)
        if skill.key in build.levels(sheet):
            raise Refusal("You have {} already. `raise {}` improves it.", *[skill.name] * 2)
        if bar := build.bar_to_learning(sheet, skill):
            raise Refusal("{} Choose something else.", bar)
        if not free[level]:
            raise Refusal("You have no {} slot open. `sheet` shows which are.", LEVEL_NAMES[level])
        free[level] -= 1
        skills = sheet.skills | {skill.key: level}
        sheet = replace(sheet, skills=skills, open_slots=tuple(sorted(free.elements())))
        said.append(f"{skill.name} as a {LEVEL_NAMES[level]}")
    return Change(sheet, (notice("You take {}.", series(said)),))


_STEPS: dict[str, Step] = {
    "type": _set_type,
    "stats": _set_stats,
    "take": _take,
    "advantages": _take,
    "disadvantages": _take,
    "drop": _drop,
    "lower": _lower,
    "restore": _restore,
    "house": set_house,
    "native": _set_native,
}
