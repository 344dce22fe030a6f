"""Parses an attack's words: whom it is on, with what, and by which maneuvers."""

import re

from world.rules.furryfaire.belongings import BELONGINGS
from world.rules.furryfaire.book.things import Power
from world.rules.furryfaire.derived import held, powers
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.state import Order
from world.rules.furryfaire.gear import Gear
from world.rules.furryfaire.tables import Word
from world.rules.parsing import find, match, number
from world.text.message import Refusal
from world.text.names import name_key
from world.text.wording import series

UNARMED = {"punch": "punch", "fist": "punch", "fists": "punch", "unarmed": "punch", "kick": "kick"}
STYLES = ("aim", "break", "charge", "disarm", "feint", "grapple", "impale", "stun", "throw")
_TAKES_DIFFICULTY = ("disarm", "grapple", "impale", "stun")
# Each option, and the maneuvers that it goes with.
_OPTIONS = {
    "injure": ("disarm",),
    "catch": ("disarm",),
    "mental": ("disarm",),
    "gentle": ("grapple",),
    "quick": ("feint", "stun", "throw"),
}
_WORDS = {word: word for word in (*STYLES, *_OPTIONS, "ambush", "offhand", "double", "essence")}
_WORDS |= {"aimed": "aim", "aiming": "aim", "bind": "grapple", "binding": "grapple"}
_WORDS |= {"both": "double", "twice": "double", "gently": "gentle", "injury": "injure"}
_BREAKABLE = {"weapon": "weapon", "shield": "shield", "armor": "armor", "armour": "armor"}
_FILLER = ("and", "attack", "opponent", "their", "a", "the", "my")
MOST_ESSENCE = 20


def opens_with_name(arena: Arena, words: list[str]) -> bool:
    names = {name_key(n) for one in arena.table.fighters for n in (one.name, *one.other_names)}
    return any(name_key("".join(words[:taken])) in names for taken in range(1, 13))


def only_foe(arena: Arena, actor: int, verb: str) -> int:
    foes = arena.foes(actor)
    if len(foes) != 1:
        names = series((arena.name(foe) for foe in foes), "or") or "nobody is left"
        raise Refusal("Say whom: `{} NAME` ({}).", verb, names)
    return foes[0]


def _is_keyword(word: str) -> bool:
    key = name_key(word)
    return key in _WORDS or key in UNARMED or key == "with"


def _read_targets(arena: Arena, actor: int, words: list[str]) -> tuple[tuple[int, ...], list[str]]:
    targets: list[int] = []
    while words and (opens_with_name(arena, words) or not _is_keyword(words[0])):
        fighter, rest = arena.table.split_name(" ".join(words))
        targets.append(fighter.id)
        words = rest.split()
        if not (len(words) > 1 and words[0].lower() == "and"):
            break
        words = words[1:]
    return tuple(dict.fromkeys(targets)) or (only_foe(arena, actor, "attack"),), words


def _read_weapon(arena: Arena, actor: int, words: list[str]) -> str:
    # A whole name comes first, since it may have a maneuver in it, as Stun Ray has.
    own = {name_key(one.name): one.key for one in powers(arena.sheets[actor])}
    own |= {name_key(item.gear.name): item.key for item in held(arena.sheets[actor])}
    for length in range(min(len(words), 8), 0, -1):
        if key := own.get(name_key("".join(words[:length]))):
            del words[:length]
            return key
    if words and name_key(words[0]) in _WORDS:
        return ""
    taken = []
    while words and (name_key(words[0]) not in _WORDS and words[0].lower() != "and"):
        taken.append(words.pop(0))
    name = " ".join(word for word in taken if word.lower() not in _FILLER)
    if name_key(name) in UNARMED:
        return UNARMED[name_key(name)]
    sheet = arena.sheets[actor]
    ready: list[Gear | Power] = [*dict.fromkeys(item.gear for item in held(sheet)), *powers(sheet)]
    in_hand = match(name, ready)
    return in_hand.key if in_hand else BELONGINGS.stacks_named(sheet, name)[0].key


def _read_amount(words: list[str], what: str, least: int, most: int) -> int:
    if words and words[0][0] in "+-0123456789":
        return number(words.pop(0), what, least, most)
    return least


def read_attack(arena: Arena, actor: int, typed: str) -> Order:
    text = re.sub(r"(?i)\boff[ -]hand\b", "offhand", typed).replace(",", " and ")
    targets, words = _read_targets(arena, actor, text.split())
    weapon, part, amount, essence, maneuvers = "", "", 0, 0, set()
    while words:
        written = words.pop(0)
        key = name_key(written)
        if key in _FILLER:
            continue
        if key == "with":
            weapon = _read_weapon(arena, actor, words) or weapon
        elif key in UNARMED:
            weapon = UNARMED[key]
        elif key in _BREAKABLE and "break" in maneuvers:
            part = _BREAKABLE[key]
        else:
            choices = (Word((word,)) for word in dict.fromkeys(_WORDS.values()))
            word = _WORDS.get(key) or find(written, choices, "maneuver", "rules maneuvers").name
            if word == "essence":
                essence = _read_amount(words, "Essence", 1, MOST_ESSENCE)
                continue
            maneuvers.add(word)
            if word in _TAKES_DIFFICULTY:
                amount = _read_amount(words, "The added Difficulty", 0, 99)
    part = part or "weapon" * ("break" in maneuvers)
    order = Order("attack", targets, weapon, tuple(sorted(maneuvers)), amount, essence, part)
    _require_sense(order)
    return order


def _require_sense(order: Order) -> None:
    styles = [style for style in STYLES if order.has(style)]
    if len(styles) > 1 and styles != ["charge", "impale"]:
        raise Refusal("Choose {}: only charge and impale combine.", series(styles, "or"))
    for option, fits in _OPTIONS.items():
        if order.has(option) and not order.has(*fits):
            raise Refusal("`{}` goes only with {}.", option, series(fits, "or"))
    if order.has("double") and (styles or order.has("offhand") or len(order.targets) > 1):
        raise Refusal("`double` is two plain strikes on one foe, with no other maneuver.")
    if len(order.targets) > 1 and (styles or order.has("ambush")):
        raise Refusal("An attack on several foes is a plain one, with no maneuver.")
    if order.has("ambush") and order.is_full_round:
        raise Refusal("An ambush gives one Action, which is too little for a Full-Round one.")
