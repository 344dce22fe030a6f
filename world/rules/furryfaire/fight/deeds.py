"""Checks, pays for and carries out a deed, which is an order under way, of whatever kind."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from world.rules.dice import Dice
from world.rules.furryfaire import derived, health
from world.rules.furryfaire.fight import (
    attack_rolls,
    rolled_actions,
    simple_actions,
    stance,
    validation,
)
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.attack_pools import attribute_of
from world.rules.furryfaire.fight.parse_attacks import STYLES
from world.rules.furryfaire.fight.state import Deed, Order, Slot
from world.rules.furryfaire.tables import Attribute
from world.text.message import Refusal
from world.text.wording import count


class Action(NamedTuple):
    vet: Callable[[Arena, Deed], None]
    do: Callable[[Arena, Deed, Dice], None]


ACTIONS = {
    "attack": Action(validation.vet_attack, attack_rolls.attack),
    "technique": Action(rolled_actions.vet_technique, rolled_actions.technique),
    "escape": Action(rolled_actions.vet_escape, rolled_actions.escape),
    "heal": Action(rolled_actions.vet_heal, rolled_actions.heal),
    "attempt": Action(rolled_actions.vet_attempt, rolled_actions.attempt),
    "move": Action(simple_actions.vet_move, simple_actions.move),
    "stand": Action(simple_actions.vet_stand, simple_actions.stand),
    "extract": Action(simple_actions.vet_extract, simple_actions.extract),
    "cover": Action(simple_actions.vet_cover, simple_actions.cover),
    "aid": Action(simple_actions.vet_aid, simple_actions.aid),
    "wield": Action(simple_actions.vet_wield, simple_actions.wield),
    "get": Action(simple_actions.vet_get, simple_actions.get),
}


def kind_of(arena: Arena, actor: int, order: Order | None) -> Attribute:
    """Which Attribute an Action belongs to, for ties. One not yet declared is Physical."""
    match order:
        case Order(verb="attack"):
            powers = (one for one in derived.powers(arena.sheets[actor]) if one.key == order.weapon)
            return next((power.attribute for power in powers), attribute_of(order))
        case Order(verb="heal"):
            return "Mental"
        case Order(verb="attempt"):
            return rolled_actions.attempt_attribute(order)
        case Order(verb="technique"):
            theirs = rolled_actions.countered(arena, actor, order.targets[0])
            kind = theirs.kind if theirs and order.word == "counter" else order.word
            return "Mental" if kind == "study" else "Physical"
    return "Physical"


def described(arena: Arena, order: Order) -> str:
    """A phrase such as "a charge on Mira"."""
    names = " and ".join(arena.name(who) for who in order.targets if who in arena.standings)
    if order.verb == "attack":
        what = " and ".join(style for style in STYLES if order.has(style)) or "attack"
        what = {"aim": "aimed attack", "break": "strike at gear"}.get(what, what)
    else:
        what = {"technique": "Technique", "escape": "escape", "attempt": "check"}.get(
            order.verb, ""
        )
    if not what:
        return f'"{order.verb}"'
    return f"{'an' if what[0] in 'aei' else 'a'} {what}" + f" on {names}" * bool(names)


def on_phase(arena: Arena, actor: int, order: Order) -> Deed:
    sacrificed = stance.actions_left(arena, actor) * order.is_full_round
    return Deed(actor, order, "phase", arena[actor].actions[0], sacrificed)


def is_commitment(deed: Deed) -> bool:
    """The start of a Full-Round Action, which has no effect until the next Turn."""
    return deed.timing == "phase" and deed.order.is_full_round


def _second_action(arena: Arena, deed: Deed) -> Slot | None:
    spare = stance.instants(arena, deed.actor, besides=deed.slot)
    is_owed = deed.order.takes_two_actions and deed.timing == "phase"
    return spare[-1] if is_owed and spare and not deed.order.has("quick") else None


def _essence_price(arena: Arena, deed: Deed) -> int:
    """A Full-Round Action was paid for as it began, and a prepared one needs no second Action."""
    if deed.timing == "landing":
        return 0
    is_owed = deed.order.takes_two_actions and deed.timing in ("phase", "ambush")
    return deed.order.essence + (is_owed and _second_action(arena, deed) is None)


def vet(arena: Arena, deed: Deed) -> None:
    actor, verb = deed.actor, deed.order.verb
    if not arena.is_able(actor):
        raise Refusal("You are down, and cannot act. You can still pose, or `yield`.")
    if arena.is_shielded(actor):
        raise Refusal("Your link is down.")
    if deed.slot and deed.slot not in arena[actor].actions:
        raise Refusal("That Action is spent, or has been put back by a stun.")
    if deed.timing != "later" and verb != "stand" and not deed.order.is_soak:
        if arena[actor].is_prone:
            raise Refusal("You are prone. Type `stand` first.")
        if arena[actor].grip:
            raise Refusal("You are busy grappling. `pass` holds on, and `release` lets go.")
    price = _essence_price(arena, deed)
    if price > deed.order.essence and price > derived.essence(arena.sheets[actor]):
        raise Refusal("That takes a second Action or 1 Essence, and you cannot spare it.")
    health.require_essence(arena.sheets[actor], price)
    ACTIONS[verb].vet(arena, deed)


def objection(arena: Arena, deed: Deed) -> str:
    try:
        vet(arena, deed)
    except Refusal as refusal:
        return str(refusal)
    return ""


def carry_out(arena: Arena, deed: Deed, dice: Dice) -> None:
    actor, price, second = deed.actor, _essence_price(arena, deed), _second_action(arena, deed)
    arena.has_moved_on = True
    if price:
        arena.sheets[actor] = health.drained(arena.sheets[actor], price)
        arena.tell(actor, f"spends {price} Essence.")
    if is_commitment(deed):
        landing = replace(deed, timing="landing", slot=None)
        arena.set(actor, actions=(), additional=0, pending=landing)
        what, given = described(arena, deed.order), count(deed.sacrificed, "Action")
        arena.tell(actor, f"gives up {given} for {what}, due next Round.")
        return
    if deed.timing == "prepared" and deed.order.is_full_round:
        arena.set(actor, actions=(), additional=0)
        arena.tell(actor, f"gives up {count(deed.sacrificed, 'Action')} for it.")
    else:
        for slot in filter(None, (deed.slot, second)):
            arena.take_action(actor, slot)
    ACTIONS[deed.order.verb].do(arena, deed, dice)
    if deed.slot and deed.timing == "phase":
        arena.offer_additional(actor, deed.slot)
    elif deed.slot:
        arena.keep_additional(actor, deed.slot)
