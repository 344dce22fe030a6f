"""Parses an attack's words: `NAME [with WEAPON] [MANEUVER...]`."""

import re

from msgspec.structs import replace

from world.rules.furre import derived
from world.rules.furre.belongings import gear_named
from world.rules.furre.book import combat_tables as rules
from world.rules.furre.book.combat_tables import MANEUVERS, Maneuver
from world.rules.furre.book.gear import Weapon
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import Deed, Order
from world.rules.furre.fight.weaponry import UNARMED
from world.rules.parsing import match
from world.text.message import Refusal
from world.text.names import name_key, pick
from world.text.wording import excerpt, series

_BY_NAME = {name_key(name): one for one in MANEUVERS.values() for name in one.names}
_TIMES = {"twice": 2, "thrice": 3, "multipleactions": 2, "multipleaction": 2, "multiple": 2}
_LIMBS = {name: name for name in UNARMED} | {
    "fist": "punch", "fists": "punch", "foot": "kick", "claws": "claw", "teeth": "bite",
}  # fmt: skip
_SPELLINGS = sorted((n for one in MANEUVERS.values() for n in one.names), key=len, reverse=True)
_KEYWORD = re.compile(
    r"(?<!\S)(with|using|full defen[sc]e|twice|thrice|x ?[0-9]{1,2}|[0-9]{1,2} (?:times|actions)"
    r"|multiple(?:[ -]actions?)?(?: [0-9]{1,2})?|"
    + "|".join(name.replace(" ", "[ _-]?") for name in _SPELLINGS)
    + r")(?!\S)",
    re.IGNORECASE | re.ASCII,
)
_FILLER = re.compile(r"(?i)(?<!\S)(?:a|an|the|my|their|his|her|and)(?!\S)")


def bare(words: str) -> str:
    return " ".join(_FILLER.sub("", words).split())


def is_misread(name: str) -> bool:
    """Whether a weapon's name would be taken for a limb or a maneuver."""
    return name.lower() in _LIMBS or bool(_KEYWORD.search(name)) or bare(name).lower() in _LIMBS


def only_foe(bout: Bout, actor: int, verb: str = "attack") -> int:
    foes = bout.foes(actor)
    if len(foes) != 1:
        names = [bout.name(one) for one in foes] or ["NAME"]
        raise Refusal("Say whom: {}? As in `{} {}`.", series(names, "or"), verb, names[0])
    return foes[0]


def split_target(bout: Bout, actor: int, typed: str, verb: str = "attack") -> tuple[int, str]:
    """The enemy that the words open with, or the only one, and the words that are left."""
    first = "".join(typed.split()[:1])
    is_nameless = not first or bool(_KEYWORD.match(typed)) or first.lower() in _LIMBS
    if is_nameless and first:
        names = (n for one in bout.table.fighters for n in (one.name, *one.other_names))
        is_nameless = not any(f"{typed} ".lower().startswith(f"{n} ".lower()) for n in names)
    if is_nameless:
        return only_foe(bout, actor, verb), typed
    target, rest = bout.table.split_name(typed)
    if target.id == actor:
        raise Refusal("You cannot attack yourself.")
    if not bout.are_foes(actor, target.id):
        raise Refusal("{} is on your side.", target.name)
    return target.id, rest


def _weapon(bout: Bout, actor: int, words: str) -> str:
    if limb := _LIMBS.get(words.lower()):
        return limb
    sheet = bout.sheets[actor]
    owned = [*sheet.items, *(lying.item for lying in bout.fight.ground)]
    weapons = dict.fromkeys(item.gear for item in owned if isinstance(item.gear, Weapon))
    if found := match(words, weapons) or pick(words, weapons, lambda one: [bare(one.name)]):
        return found.key
    try:
        gear = gear_named(words, sheet.catalog)
    except Refusal:
        raise Refusal(
            '"{}" is no weapon of yours, and no maneuver. See `inventory` or `rules maneuvers`.',
            excerpt(words),
        ) from None
    if not isinstance(gear, Weapon):
        raise Refusal("That is not a weapon. `punch` and `kick` always are.")
    return gear.key


def _prize(bout: Bout, target: int, words: str) -> str:
    if found := match(words, dict.fromkeys(i.gear for i in derived.held(bout.sheets[target]))):
        return found.key
    raise Refusal('{} is not holding "{}".', bout.name(target), excerpt(words))


def read_attack(bout: Bout, actor: int, typed: str, verb: str = "attack") -> Order:
    target, rest = split_target(bout, actor, typed, verb)
    opening, *pairs = _KEYWORD.split(rest.replace(",", " "))
    maneuvers: list[Maneuver] = []
    weapons, prize, times = [bare(opening)], "", 1
    for keyword, following in zip(pairs[::2], pairs[1::2], strict=True):
        key, words = name_key(keyword), bare(following)
        if key.startswith("fulldefen"):
            raise Refusal("Full Defense gives up your attack. Type `defend`.")
        if key in _BY_NAME:
            maneuvers.append(_BY_NAME[key])
        elif key not in ("with", "using"):
            times = _TIMES.get(key) or int(re.sub(r"\D", "", key))
        if _BY_NAME.get(key) is rules.DISARM and words and words.lower() not in _LIMBS:
            prize = _prize(bout, target, words)
        else:
            weapons.append(words)
    keys = {_weapon(bout, actor, words) for words in weapons if words}
    if len(keys) > 1:
        raise Refusal("Name one weapon. For two at once, add `two weapons`.")
    if not 1 <= times <= rules.MOST_ACTIONS:
        raise Refusal("A Turn has room for 1 to {} Actions.", rules.MOST_ACTIONS)
    thing = "".join(keys)
    _check_combination(maneuvers, thing)
    deed = Deed(
        "attack",
        target,
        thing,
        tuple(dict.fromkeys(one.key for one in maneuvers if one is not rules.TWO_WEAPONS)),
        prize=prize,
        is_merciless=not bout.is_awake(target),
    )
    if rules.TWO_WEAPONS not in maneuvers:
        return (deed,) * times
    paired = replace(deed, thing="", maneuvers=(*deed.maneuvers, rules.TWO_WEAPONS.key))
    return (replace(paired, hand="main"), replace(paired, hand="off"), *(deed,) * (times - 1))


def _check_combination(maneuvers: list[Maneuver], thing: str) -> None:
    chosen = [one for one in MANEUVERS.values() if one in maneuvers]
    if rules.PIN in chosen and rules.GRAPPLE in chosen:
        chosen.remove(rules.GRAPPLE)
    harmless = [one for one in chosen if not one.does_damage]
    if not harmless:
        return
    is_hold = harmless[0] in (rules.GRAPPLE, rules.PIN)
    barred = [*harmless[1:], rules.AVOID_ARMOR, rules.DEATH_BLOW]
    barred += [rules.TWO_WEAPONS, rules.THROWN] if is_hold else []
    for other in chosen:
        if other in barred:
            raise Refusal("{} and {} cannot be one attack.", harmless[0].name, other.name)
    if is_hold and thing:
        raise Refusal("A {} uses no weapon.", harmless[0].name)
