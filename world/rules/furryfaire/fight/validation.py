"""Checks whether an attack may be made. Nothing here rolls a die or changes anything."""

from world.rules.furryfaire import derived
from world.rules.furryfaire.fight import stance
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.attack_pools import blows_for, part_struck
from world.rules.furryfaire.fight.parse_attacks import STYLES
from world.rules.furryfaire.fight.state import Deed
from world.rules.furryfaire.fight.weaponry import Arm, arms_for
from world.rules.furryfaire.sheet import Sheet
from world.rules.furryfaire.tables import RANGE_BANDS
from world.text.message import Refusal
from world.text.wording import count

DIFFICULTY_OVER_GROWTH = 3


def require_present(arena: Arena, who: int) -> None:
    if who not in arena.standings:
        raise Refusal("They are no longer in the fight. See `fight`.")
    if arena.is_shielded(who):
        raise Refusal("{} is away, and cannot be touched.", arena.name(who))


def require_foe(arena: Arena, actor: int, target: int) -> None:
    require_present(arena, target)
    if target == actor:
        raise Refusal("You cannot do that to yourself. See `fight` for your foes.")
    if not arena.is_foe(actor, target):
        raise Refusal("{} is on your side. See `fight` for your foes.", arena.name(target))
    if arena[target].is_out or arena.sheets[target].body.is_dead:
        raise Refusal("{} is out of the fight.", arena.name(target))
    if not (arena.is_able(target) or arena.fighters[target].may_be_slain):
        raise Refusal("{} is down, and at their Cool level may not be slain.", arena.name(target))


def vet_attack(arena: Arena, deed: Deed) -> None:
    order, actor = deed.order, deed.actor
    for target in order.targets:
        require_foe(arena, actor, target)
    if order.has("ambush") and arena.fight.round:
        raise Refusal("An ambush can only open a fight. To catch a foe off guard now, `feint`.")
    most = derived.growth(arena.sheets[actor]) + DIFFICULTY_OVER_GROWTH
    if order.amount > most:
        raise Refusal("You can add at most {} to the Difficulty: your Growth + 3.", most)
    arms = arms_for(arena.sheets[actor], order)
    for arm in arms:
        _vet_arm(arena, deed, arm)
    _vet_maneuver(arena, deed)
    _vet_distance(arena, deed, arms)
    if deed.timing != "later" and stance.holder_of(arena, actor) is not None:
        for blow in blows_for(arena, deed):
            stance.require_dice(arena, actor, blow.pool)


def _vet_arm(arena: Arena, deed: Deed, arm: Arm) -> None:
    order = deed.order
    is_stuck = arm.item is not None and arm.item.key == arena[deed.actor].stuck_weapon
    if is_stuck and deed.timing != "later":
        raise Refusal("Your weapon is stuck in your foe. `extract` it, or `attack with kick`.")
    if order.has("impale") and "impaling" not in arm.marks:
        raise Refusal("You cannot impale with {}. A Knife, Rapier or Spear can.", arm.label)
    styles = [style for style in STYLES if order.has(style) and style != "aim"]
    if (arm.is_power or arm.area) and (styles or order.has("double", "offhand")):
        raise Refusal("The only maneuver that goes with {} is `aim`.", arm.label)
    if arm.range and order.has("feint", "grapple", "throw", "double", "catch", "impale"):
        raise Refusal("That cannot be done with {}. Add `with kick`, or try `aim`.", arm.label)
    _vet_supply(arena.sheets[deed.actor], arm, len(order.targets))


def _vet_supply(sheet: Sheet, arm: Arm, shots: int) -> None:
    if arm.item and (arm.ammunition or arm.is_thrown):
        spares = derived.carried(sheet, arm.ammunition or arm.item.key)
        left = sum(item.count for item in spares) + (not arm.ammunition)
        if not left:
            raise Refusal(
                "You have nothing left to shoot from {}. `wield` another weapon, or add "
                "`with kick`. See `rules ammunition`.",
                arm.label,
            )
        if left < shots:
            raise Refusal("That takes one for each target, and you have only {}.", left)


def _vet_maneuver(arena: Arena, deed: Deed) -> None:
    order, actor, target = deed.order, deed.actor, deed.order.targets[0]
    if order.has("break", "disarm"):
        part = order.word or "weapon"
        if part_struck(arena.sheets[target], part) is None:
            raise Refusal("{} has no {} in use.", arena.name(target), part)
    if order.has("catch") and not derived.free_hands(arena.sheets[actor]):
        raise Refusal("Catching a weapon takes an empty hand. `remove` something first.")
    if order.has("grapple") and any(stance.is_in_grip(arena, who) for who in (actor, target)):
        raise Refusal("One of you is already in a grapple. See `rules grapple`.")
    if order.has("throw") and stance.holder_of(arena, actor) is not None:
        raise Refusal("You cannot throw anyone while you are held. `escape` first.")
    if order.has("charge") and deed.timing != "later" and not stance.speed(arena, actor):
        raise Refusal("You cannot move just now, so you cannot charge.")
    is_both = order.has("charge") and order.has("impale")
    if is_both and deed.timing in ("phase", "prepared") and stance.actions_left(arena, actor) < 2:
        raise Refusal("Charging and impaling together take two Actions or more. Choose one.")


def _vet_distance(arena: Arena, deed: Deed, arms: list[Arm]) -> None:
    actor, (first, *others) = deed.actor, deed.order.targets
    reach = min(arm.reach for arm in arms)
    if arms[0].range:
        gap = max(arena.gap(actor, target) for target in deed.order.targets)
        farthest = arms[0].range * (int(RANGE_BANDS[-1][0]) if arms[0].is_shot else 1)
        if gap > farthest:
            raise Refusal("That carries {}, and they are {} away.", count(farthest, "yard"), gap)
        return
    stance.require_reach(arena, deed, arena[first].position, reach, arena.name(first))
    if not others:
        return
    there = arena.copy()
    stance.close_in(there, actor, arena[first].position, reach)
    for other in others:
        if there.gap(actor, other) > reach and deed.timing != "later":
            names = arena.name(first), arena.name(other)
            raise Refusal("You cannot reach {} and {} at once. Choose one.", *names)
