"""Chooses what a sensible fighter would type, for NPCs and for the hints in prompts."""

from collections.abc import Iterator
from itertools import chain

from world.rules.furryfaire import derived, health, rulings
from world.rules.furryfaire.fight import commands, defending, stance
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.state import Waiting
from world.rules.furryfaire.gear import Weapon
from world.rules.furryfaire.sheet import Item, Sheet
from world.text.message import Refusal


def is_legal(arena: Arena, actor: int, verb: str, typed: str) -> bool:
    try:
        commands.obey(arena.copy(), actor, verb, typed)
    except Refusal:
        return False
    return True


def _is_usable(sheet: Sheet, item: Item | None) -> bool:
    """Whether it is a weapon that can still do harm, and has something to shoot if it needs to."""
    if not (item and isinstance(item.gear, Weapon) and derived.rating(item)):
        return False
    needs = item.gear.ammunition * rulings.counts_ammunition(sheet)
    return not needs or bool(derived.carried(sheet, needs))


def _rearming(arena: Arena, actor: int) -> Iterator[tuple[str, str]]:
    sheet = arena.sheets[actor]
    spares = [i for i in sheet.items if i.place == "carried" and _is_usable(sheet, i)]
    best = max(spares, key=derived.rating, default=None)
    if best and derived.rating(best) > derived.damage(sheet):
        yield "wield", best.gear.name
    own = (one.item for one in arena.fight.lying if one.owner == actor)
    if derived.held_weapon(sheet) is None and any(derived.rating(item) for item in own):
        yield "get", ""


def ideas(arena: Arena, actor: int) -> Iterator[tuple[str, str]]:
    """The best first. Some may not be legal."""
    standing = arena[actor]
    if standing.is_prone:
        yield "stand", ""
    if standing.grip:
        yield ("pass" if standing.grip.is_squeezing else "release"), ""
    if standing.stuck_in is not None:
        yield "extract", ""
    if stance.holder_of(arena, actor) is not None:
        yield "escape", ""
    weapon = derived.held_weapon(arena.sheets[actor])
    if not _is_usable(arena.sheets[actor], weapon):
        yield from _rearming(arena, actor)
    strike = " with kick" * (weapon is not None and not _is_usable(arena.sheets[actor], weapon))
    foes = [foe for foe in arena.foes(actor) if not arena.is_shielded(foe)]
    for foe in foes:
        yield "attack", arena.name(foe) + strike
    for foe in foes[:1]:
        yield "move", arena.name(foe)


def _cures(arena: Arena, actor: int) -> Iterator[tuple[str, str]]:
    """A trained healer saves a dying friend, and else tends whoever is badly hurt."""
    if not any(derived.skill(arena.sheets[actor], one) for one in ("medicine", "herbalist")):
        return
    friends = [who for who in arena.standings if not arena.is_foe(actor, who)]
    for is_needy in (health.is_dying, is_badly_hurt):
        yield from (("heal", arena.name(who)) for who in friends if is_needy(arena.sheets[who]))


def is_badly_hurt(sheet: Sheet) -> bool:
    return 2 * derived.health(sheet) <= derived.max_health(sheet)


def choose(arena: Arena, actor: int) -> tuple[str, str]:
    if arena.fight.waiting == Waiting(actor, is_question=True):
        deed = arena.fight.agenda[0]
        return "yes" if defending.is_wise(arena, deed, actor) else "no", ""
    best_first = chain(_cures(arena, actor), ideas(arena, actor))
    legal = (idea for idea in best_first if is_legal(arena, actor, *idea))
    return next(legal, ("pass", ""))
