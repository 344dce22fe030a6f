"""Parses a fight command into an order: one deed, or several joined by `then`."""

import re
from collections.abc import Iterable
from typing import get_args

from msgspec.structs import replace

from world.rules.furre import checks, derived, healing
from world.rules.furre.belongings import BELONGINGS
from world.rules.furre.book.combat_tables import DESPERATION
from world.rules.furre.book.gear import POTION_KEY, Armor, Gear
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.grid import COMPASS
from world.rules.furre.fight.parse_attacks import bare, only_foe, read_attack
from world.rules.furre.fight.state import Deed, DeedVerb, Order
from world.rules.furre.sheet import Item
from world.rules.parsing import first_word, match
from world.text.message import Refusal
from world.text.names import name_key
from world.text.wording import series

LONGEST_ORDER = 300
_VERBS: dict[str, DeedVerb] = {verb: verb for verb in get_args(DeedVerb)} | {"wear": "wield"}
_THEN = re.compile(rf",? (?:and )?then (?=(?:{'|'.join(_VERBS)})(?!\S))", re.IGNORECASE)
_WAYS = COMPASS | {way[0]: step for way, step in COMPASS.items()}
_WAY, _FAR = "|".join(_WAYS), "[0-9]{1,2}"
_LEG_FORMS = (
    re.compile(rf"(?:(?P<far>{_FAR}) ?)?(?P<way>{_WAY})(?: |$)"),
    re.compile(rf"(?P<way>{_WAY})(?: ?(?P<far>{_FAR}))?(?: |$)"),
)
_RELATIVE = re.compile(
    rf"(?i)(?:(?P<far>{_FAR}) )?(?:(?P<away>away|back)(?: from)?(?: |$)|(?:towards?|to)(?: |$))?"
    r"(?P<name>.*)"
)


def verb_and_words(typed: str) -> tuple[str, str]:
    """What follows `declare`."""
    if name_key(typed) in ("fulldefense", "fulldefence"):
        return "defend", ""
    verb, words = first_word(typed)
    if verb not in _VERBS:
        raise Refusal("Declare what? Such as `declare attack NAME`, or `declare defend`.")
    return verb, words


def read(bout: Bout, actor: int, verb: str, typed: str) -> Order:
    if verb not in _VERBS:
        raise Refusal("That is not something to do in a fight. `fight` lists what is.")
    if len(typed) > LONGEST_ORDER:
        raise Refusal("That is too long for an order. To describe it, `pose`.")
    parts = (first_word(part) for part in _THEN.split(" ".join([verb, *typed.split()])))
    order = tuple(d for word, words in parts for d in _deeds(bout, actor, _VERBS[word], words))
    if len(order) > 1 and any(deed.verb == "hold" for deed in order):
        raise Refusal("Only a whole Turn can be held. Type `hold` by itself.")
    return order


def _deeds(bout: Bout, actor: int, verb: DeedVerb, words: str) -> Order:
    match verb:
        case "attack":
            return read_attack(bout, actor, words)
        case "assist":
            return (_assist(bout, actor, words),)
        case "move":
            return (_move(bout, actor, words),)
        case "check":
            return (Deed(verb, thing=checks.read_task(words, bout.sheets[actor].catalog).wording),)
        case "heal":
            return (_heal(bout, actor, words),)
        case "wield" | "remove" | "drop" | "get":
            return (Deed(verb, thing=_thing(bout, actor, verb, bare(words))),)
        case "drink" if not words or match(
            bare(words), [bout.sheets[actor].catalog.of(Gear)[POTION_KEY]]
        ):
            return (Deed(verb, actor, healing.DRAFT.names[0]),)
        case "escape" | "counter" | "squeeze" if match(words, [DESPERATION]):
            return (Deed(verb, maneuvers=(DESPERATION.key,)),)
    if words and not _is_idle(bout, actor, verb, words):
        raise Refusal("Type `{}` by itself.", verb)
    return (Deed(verb),)


def _is_idle(bout: Bout, actor: int, verb: DeedVerb, words: str) -> bool:
    """Whether the words add nothing to the verb, as in `stand up` or `squeeze Bo`."""
    if verb in ("reload", "unjam"):
        return bool(match(bare(words), {item.gear for item in derived.held(bout.sheets[actor])}))
    if verb in ("squeeze", "release", "escape", "counter"):
        return bout.table.named(words).id in (bout.victim_of(actor), bout.stances[actor].held_by)
    return (verb, words.lower()) == ("stand", "up")


def _thing(bout: Bout, actor: int, verb: DeedVerb, words: str) -> str:
    sheet = bout.sheets[actor]
    if verb == "get":
        return _one_of(words, (lying.item for lying in bout.fight.ground), "is on the ground")
    if verb == "wield":
        if not words:
            raise Refusal("Wield what? `inventory` lists your things.")
        if _is_armor(bout, actor, words):
            raise Refusal("There is no time to change armor in a fight.")
        return words
    if not match(words, {i.gear for i in derived.held(sheet)}) and _is_armor(bout, actor, words):
        raise Refusal("There is no time to change armor in a fight.")
    return _one_of(words, derived.held(sheet), "is in your hands")


def _is_armor(bout: Bout, actor: int, words: str) -> bool:
    try:
        return isinstance(BELONGINGS.stacks_named(bout.sheets[actor], words)[0].gear, Armor)
    except Refusal:
        return False


def _one_of(words: str, items: Iterable[Item], where: str) -> str:
    choices = list(dict.fromkeys(item.gear for item in items))
    if not choices:
        raise Refusal("Nothing {}.", where)
    found = choices[0] if not words and len(choices) == 1 else match(words, choices)
    if not found:
        raise Refusal("Name what {}: {}.", where, series((one.name for one in choices), "or"))
    return found.key


def _assist(bout: Bout, actor: int, words: str) -> Deed:
    name, *rest = re.split(r"(?i)(?:^| )against(?: |$)", words, maxsplit=1)
    allies = [one for one in bout.present if one != actor and not bout.are_foes(actor, one)]
    if name:
        named, unread = bout.table.split_name(name)
        ally, rest = named.id, rest or [unread]
    elif len(allies) == 1:
        ally = allies[0]
    else:
        raise Refusal("Say whom you help, and against whom: `assist ALLY against FOE`.")
    if ally not in allies:
        raise Refusal("You can assist only someone else on your own side.")
    deed, *more = read_attack(bout, actor, "".join(rest), f"assist {bout.name(ally)} against")
    if more or deed.maneuvers:
        raise Refusal("An assist is one plain attack roll, with no maneuver.")
    return replace(deed, verb="assist", ally=ally)


def _heal(bout: Bout, actor: int, words: str) -> Deed:
    name, *method = re.split(r"(?i)(?:^| )with |\s*=\s*", words, maxsplit=1)
    patient = actor
    if name and name.lower() not in ("me", "self", "myself"):
        named, unread = bout.table.split_name(name)
        patient, method = named.id, method or [unread]
    return Deed("heal", patient, healing.method_named("".join(method)).names[0])


def _move(bout: Bout, actor: int, words: str) -> Deed:
    words = " ".join(re.sub(r"(?i)\bsquares?\b|,", " ", words).split())
    if step := _step(words.lower().replace(" and ", " ")):
        return Deed("move", step=step)
    found = _RELATIVE.fullmatch(words)
    if not words or not found:
        raise Refusal("Move where? Such as `move toward NAME`, `move away` or `move 2 north`.")
    name, far = found["name"], found["far"]
    if name.isascii() and name.isdigit():
        name, far = "", name
    target: int | None = None
    if name:
        named, unread = bout.table.split_name(name)
        if named.id == actor or (unread and not re.fullmatch(_FAR, unread)):
            raise Refusal("Move where? Such as `move toward NAME`, `move away` or `move 2 north`.")
        target, far = named.id, unread or far
    elif not found["away"]:
        target = only_foe(bout, actor, "move toward")
    if far and not int(far):
        raise Refusal("That would leave you where you are.")
    return Deed("move", target, is_retreat=bool(found["away"]), squares=int(far) if far else None)


def _step(words: str) -> tuple[int, int] | None:
    """The sum of legs such as "2 north 1 east", or "n2 e"."""
    for form in _LEG_FORMS:
        legs = list(form.finditer(words))
        if legs and "".join(leg[0] for leg in legs) == words:
            east, north = (
                sum(_WAYS[leg["way"]][axis] * int(leg["far"] or 1) for leg in legs)
                for axis in (0, 1)
            )
            if not (east or north):
                raise Refusal("That would leave you where you are.")
            return east, north
    return None
