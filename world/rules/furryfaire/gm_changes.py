"""Applies a GM's changes to a finished sheet."""

import re
from typing import get_args

from msgspec.structs import replace

from world.rules.belongings import added, removed
from world.rules.capabilities.sheets import require_theirs_finished
from world.rules.furryfaire import derived, health, points, powers
from world.rules.furryfaire.belongings import BELONGINGS
from world.rules.furryfaire.book.describing import SOURCE_WORDS, power_text
from world.rules.furryfaire.book.things import Trait
from world.rules.furryfaire.sheet import Sheet, Source, SourceKind, with_body
from world.rules.furryfaire.tables import (
    DERIVED,
    HIGHEST_RANK,
    LARGEST_SIZE,
    AttributeName,
    Skill,
    Word,
)
from world.rules.parsing import LARGEST_AMOUNT, find, first_word, match, number
from world.rules.results import Adjustment
from world.text.message import Refusal
from world.text.names import name_key

MOST_SOURCES = 20
_MOST_GRANTED: dict[SourceKind, int] = {"initiative": 50, "actions": 3}
_GRANT = re.compile(
    r"(?i)(?P<name>[a-z][a-z' -]{0,29}?)[\s=]+(?P<kind>unarmed(?: damage)?|damage|soak|initiative"
    r"|(?:additional )?actions?)[\s=]+(?P<value>\S+)"
)
_DERIVED = tuple(Word((name, name.replace("Defence", "Defense"))) for name in DERIVED)


def _forms() -> Refusal:
    return Refusal(
        "Adjust a FurryFaire sheet with one of: `Physical 4`, `Blades 3`, `size -1`, `coins +5`, "
        "`points 10`, `wounds 0`, `essence 3`, `restore` (to full health), `repair Sword`, "
        "`take Sword`, `grant Stone Hands unarmed 3` (or damage, soak, initiative, actions), "
        "`power Spark damage=3 range=10`, `revoke Stone Hands`, "
        "`override Health 12`, `override Health none`."
    )


def adjust(sheet: Sheet, typed: str) -> Adjustment[Sheet]:
    word, rest = first_word(typed)
    require_theirs_finished(sheet)
    if word in ("skill", "stat", "stats"):
        word, rest = first_word(rest)
    # A Skill's name may be of several words.
    *more, last = word, *rest.replace("=", " ").split()
    if skill := sheet.catalog.of(Skill).exactly(" ".join(more)):
        word, rest = skill.name, last
    if word == "restore" and not rest:
        health.require_living(sheet)
        whole = with_body(
            health.stabilized(sheet),
            wounds=0,
            essence_spent=0,
            trait_damage={},
            minutes_out=0,
            sapped={},
        )
        return Adjustment(whole, "Health, Essence and Attributes are restored.")
    if not rest:
        raise _forms()
    match word:
        case "grant":
            return _grant(sheet, rest)
        case "power":
            return _empower(sheet, rest)
        case "revoke":
            return _revoke(sheet, rest)
        case "override":
            return _override(sheet, rest)
        case "take":
            after, parcel = BELONGINGS.extract(sheet, rest)
            return Adjustment(after, f"Taken away: {parcel.label}.")
        case "repair":
            item = BELONGINGS.stacks_named(sheet, f"damaged {rest}")[-1]
            place = "carried" if item.place == "mending" else item.place
            mended = replace(item, count=1, damage=0, place=place)
            after = added(removed(sheet, item), mended)
            return Adjustment(after, f"The {item.gear.name} is repaired.")
    label, old, after, new = _figure(sheet, word, rest)
    return Adjustment(after, f"{label}: from {old} to {new}.")


def _relative(typed: str, what: str, old: int, most: int) -> int:
    """A sign makes it a change; without one it is the new value."""
    if typed.startswith(("+", "-")):
        return old + number(typed, f"A change to {what}", -old, most - old)
    return number(typed, what, 0, most)


def _figure(sheet: Sheet, word: str, rest: str) -> tuple[str, int, Sheet, int]:
    match word:
        case "size":
            new = number(rest, "Size", -LARGEST_SIZE, LARGEST_SIZE)
            return "Size", sheet.size, replace(sheet, size=new), new
        case "coins":
            new = _relative(rest, "Coins", sheet.coins, max(sheet.coins, LARGEST_AMOUNT))
            return "Coins", sheet.coins, replace(sheet, coins=new), new
        case "points":
            new = _relative(rest, "Points", sheet.spare_points, 1000)
            return "Spare points", sheet.spare_points, replace(sheet, spare_points=new), new
        case "wounds":
            most = derived.max_health(sheet)
            new = _relative(rest, "Wounds", min(most, sheet.body.wounds), most)
            after = with_body(health.stabilized(sheet) if new < most else sheet, wounds=new)
            return "Wounds", sheet.body.wounds, after, new
        case "essence":
            old, most = derived.essence(sheet), derived.max_essence(sheet)
            new = _relative(rest, "Essence", old, most)
            return "Essence", old, with_body(sheet, essence_spent=most - new), new
    trait = sheet.catalog.of(Skill).exactly(word) or points.trait_named(sheet, word)
    if isinstance(trait, AttributeName):
        old, least = derived.rank(sheet, trait.name), 1
    else:
        old, least = derived.skill(sheet, trait.key), 0
    new = number(
        str(_relative(rest, trait.name, old, HIGHEST_RANK)), trait.name, least, HIGHEST_RANK
    )
    return trait.name, old, points.with_rank(sheet, trait, new), new


def _grant(sheet: Sheet, typed: str) -> Adjustment[Sheet]:
    found = _GRANT.fullmatch(" ".join(typed.split()))
    listed = sheet.catalog.of(Trait)
    if trait := listed.exactly(typed) or (None if found else match(typed, listed.offered)):
        return Adjustment(points.with_trait(sheet, trait), f"Granted {trait.name}.")
    if not found:
        raise Refusal(
            "Name a trait from the catalog. Or write a name of up to 30 letters, a kind and a "
            "number: `grant Stone Hands unarmed 3`. "
            "The kinds are damage, unarmed, soak, initiative and actions."
        )
    written = found["kind"].lower().removeprefix("additional ")
    kind: SourceKind = next(kind for kind in get_args(SourceKind) if written.startswith(kind[:5]))
    value = number(found["value"], SOURCE_WORDS[kind], 1, _MOST_GRANTED.get(kind, 20))
    source = Source(found["name"].strip(), kind, value)
    same = (name_key(source.name), kind)
    others = [one for one in sheet.sources if (name_key(one.name), one.kind) != same]
    if len(others) >= MOST_SOURCES:
        raise Refusal("A sheet holds at most {} sources. `revoke` one first.", MOST_SOURCES)
    record = f"Granted {source.name}: {SOURCE_WORDS[kind]} {value}."
    return Adjustment(replace(sheet, sources=(*others, source)), record)


def _empower(sheet: Sheet, typed: str) -> Adjustment[Sheet]:
    power = powers.read(sheet, typed)
    others = [one for one in sheet.powers if one.key != power.key]
    if len(others) >= MOST_SOURCES:
        raise Refusal("A sheet holds at most {} Powers. `revoke` one first.", MOST_SOURCES)
    record = f"Granted {power.name}: {power_text(power, sheet.catalog)}."
    return Adjustment(replace(sheet, powers=(*others, power)), record)


def _revoke(sheet: Sheet, typed: str) -> Adjustment[Sheet]:
    names = [one.name for one in sheet.sources] + [one.name for one in sheet.powers]
    names += [one.name for one in derived.traits(sheet)]
    found = match(typed, dict.fromkeys(Word((name,)) for name in names))
    if not found:
        raise Refusal("They have no source by that name. Their `sheet` lists what was granted.")
    after = replace(
        sheet,
        sources=tuple(one for one in sheet.sources if one.name != found.name),
        powers=tuple(one for one in sheet.powers if one.name != found.name),
        traits=tuple(one.key for one in derived.traits(sheet) if one.name != found.name),
    )
    return Adjustment(after, f"Revoked {found.name}.")


def _override(sheet: Sheet, typed: str) -> Adjustment[Sheet]:
    word, rest = first_word(typed)
    name = find(word, _DERIVED, "derived trait", "rules traits").name
    others = {key: value for key, value in sheet.overrides.items() if key != name}
    if rest.lower() == "none":
        return Adjustment(replace(sheet, overrides=others), f"{name} follows its formula again.")
    value = number(rest, name, 1 if name in ("Health", "Speed", "Initiative") else 0, 60)
    return Adjustment(
        replace(sheet, overrides=others | {name: value}), f"{name} is set at {value}."
    )
