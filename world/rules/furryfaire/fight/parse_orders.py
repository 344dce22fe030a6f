"""Parses the words of any Action into an order."""

import re
from dataclasses import replace

from world.rules.furryfaire import healing
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.deeds import ACTIONS
from world.rules.furryfaire.fight.parse_attacks import (
    MOST_ESSENCE,
    only_foe,
    opens_with_name,
    read_attack,
)
from world.rules.furryfaire.fight.state import Order
from world.rules.furryfaire.parse_checks import read_task
from world.rules.furryfaire.tables import COVER, Word
from world.rules.parsing import find, first_word, match, number
from world.text.message import Refusal
from world.text.wording import excerpt

_ESSENCE = re.compile(r"(?i)(?:^|\s)(?:with )?essence(?:[ =](\S+))?$")
_AGAINST = re.compile(r"(?i) (?:vs\.?|versus|against) ")
_TECHNIQUES = (Word(("ground",)), Word(("study",)), Word(("counter",)))
LONGEST_MOVE = 200


def require_no_words(verb: str, typed: str) -> None:
    if typed.strip():
        raise Refusal("`{}` takes no other words.", verb)


def read_order(arena: Arena, actor: int, verb: str, typed: str) -> Order:
    typed, essence = " ".join(typed.split()), 0
    verb = "attempt" if verb == "check" else verb
    # A check reads its own Essence, unless that follows the rival's name.
    takes_essence = verb in ("technique", "escape", "heal") or (
        verb == "attempt" and _AGAINST.search(typed)
    )
    if takes_essence and (found := _ESSENCE.search(typed)):
        essence = number(found[1] or "1", "Essence", 1, MOST_ESSENCE)
        typed = typed[: found.start()]
    match verb:
        case "attack":
            return read_attack(arena, actor, typed)
        case "move":
            return _read_move(arena, actor, typed)
        case "technique":
            word, rest = first_word(typed)
            kind = find(word, _TECHNIQUES, "Technique", "rules techniques").name
            foe = (
                arena.table.named(rest).id if rest else only_foe(arena, actor, f"technique {kind}")
            )
            return Order(verb, (foe,), essence=essence, word=kind)
        case "heal":
            words = typed.replace("=", " ").split()
            patient, rest = actor, " ".join(words)
            if words and (opens_with_name(arena, words) or not match(rest, healing.METHODS)):
                fighter, rest = arena.table.split_name(rest)
                patient = fighter.id
            method = healing.method_for(arena.sheets[actor], rest)
            return Order(verb, (patient,), essence=essence, word=method)
        case "attempt":
            return _read_attempt(arena, actor, typed, essence)
        case "aid":
            if not typed:
                raise Refusal("Say whom: `aid NAME`.")
            return Order(verb, (arena.table.named(typed).id,))
        case "cover":
            word = " ".join(sorted(typed.lower().replace("indirect", "solid").split())) or "half"
            if word not in COVER:
                raise Refusal("Type `cover half` or `cover full`; add `solid` if it stops a shot.")
            return Order(verb, word=word)
        case "wield":
            return Order(verb, word=excerpt(typed))
        case "get":
            gear = match(typed, dict.fromkeys(one.item.gear for one in arena.fight.lying))
            if typed and not gear:
                raise Refusal("Nothing like that is on the ground. See `fight`.")
            return Order(verb, weapon=gear.key if gear else "")
    if verb not in ACTIONS:
        raise Refusal('"{}" is not an Action. See `rules actions`.', excerpt(verb))
    require_no_words(verb, typed)
    return Order(verb, essence=essence)


def _read_attempt(arena: Arena, actor: int, typed: str, essence: int) -> Order:
    words, *rival = _AGAINST.split(typed, maxsplit=1)
    if first_word(words)[0] == "repair":
        raise Refusal("There is no time for repairs in a fight.")
    task = read_task(words, arena.sheets[actor])
    if "aided" in task.amounts:
        raise Refusal("In a fight, an ally assists by typing `aid`.")
    if "=" in "".join(rival):
        raise Refusal("In a fight they resist with a trait, and do not roll. Give only their name.")
    amounts = {word: value for word, value in task.amounts.items() if word != "essence"}
    return Order(
        "attempt",
        tuple(arena.table.named(name).id for name in rival),
        essence=essence + task.essence,
        word=replace(task, amounts=amounts).wording,
    )


def _read_move(arena: Arena, actor: int, typed: str) -> Order:
    words, yards, way = typed.split(), 0, "toward"
    while words and not opens_with_name(arena, words):
        word = words[0].lower()
        if word in ("away", "back"):
            way = "away"
        elif word[0] in "+-0123456789":
            yards = number(word, "Yards", 1, LONGEST_MOVE)
        elif word not in ("to", "toward", "towards", "from", "yard", "yards"):
            break
        del words[0]
    if not words:
        return Order("move", tuple(arena.foes(actor)[:1]), amount=yards, word=way)
    fighter, rest = arena.table.split_name(" ".join(words))
    if fighter.id == actor:
        raise Refusal("Move toward someone else, or `move away`.")
    if rest:
        yards = number(re.sub(r" yards?$", "", rest), "Yards", 1, LONGEST_MOVE)
    return Order("move", (fighter.id,), amount=yards, word=way)
