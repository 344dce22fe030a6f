"""Rolls an attack, and applies what each maneuver does when it hits."""

from collections.abc import Callable

from msgspec.structs import replace

from world.rules.belongings import added, moved, removed
from world.rules.dice import Dice
from world.rules.furryfaire import derived
from world.rules.furryfaire.equipment import usual_place
from world.rules.furryfaire.fight import attack_pools, borrowed_weapons, stance
from world.rules.furryfaire.fight.arena import Arena, slot_order
from world.rules.furryfaire.fight.attack_pools import Blow
from world.rules.furryfaire.fight.state import Deed, Grip, Lying, Slot
from world.rules.furryfaire.fight.weaponry import Arm
from world.rules.furryfaire.fight.wounding import inflict, roll_saves, without_soak
from world.rules.furryfaire.pool import Term, Throw
from world.rules.furryfaire.sheet import Item, Place, with_body
from world.text.wording import count

MINUTES_OUT_PER_SUCCESS = 10


class Hit:
    """One blow that has landed, and the rolls that it has led to so far."""

    def __init__(self, arena: Arena, blow: Blow, throw: Throw, dice: Dice) -> None:
        self.arena, self.blow, self.dice = arena, blow, dice
        self.actor, self.order, self.target = blow.deed.actor, blow.deed.order, blow.target
        self.name = arena.name(blow.target)
        self.successes = throw.successes - blow.threshold
        self.harms = attack_pools.harms(arena, blow, self.successes)
        self.throws = {"attack": throw}

    def wound(self) -> str:
        if not self.harms:
            return ""
        words, self.throws["soak"] = inflict(self.arena, self.target, self.harms[0], self.dice)
        return f": {words}"

    def tell(self, sentence: str) -> None:
        brief = without_soak(sentence)
        self.arena.tell(self.actor, sentence, defender=self.target, brief=brief, **self.throws)


def attack(arena: Arena, deed: Deed, dice: Dice) -> None:
    actor, strikes = deed.actor, attack_pools.blows_for(arena, deed)
    first = strikes[0]
    if not first.arm.range:
        reach = min(blow.arm.reach for blow in strikes)
        yards = stance.close_in(arena, actor, arena[first.target].position, reach)
        if yards and not deed.order.has("charge"):
            arena.tell(
                actor, f"closes {count(yards, 'yard')} on {arena.name(first.target)}.", brief=""
            )
    arena.set(actor, aided_by=(), feinted=None)
    throw = None
    for blow in strikes:
        is_second_strike = throw is not None and deed.order.has("double")
        if is_second_strike and not arena.is_able(blow.target):
            break
        if throw is None or is_second_strike:
            throw = blow.pool.roll(dice)
        stance.stop_relenting(arena, blow.target, actor)
        _land(arena, blow, throw, dice)
        roll_saves(arena, blow.target, dice)
    for target in deed.order.targets:
        _use_up(arena, actor, first.arm, arena[target].position)
    if deed.timing == "prepared" and deed.order.has("impale"):
        arena.set(actor, is_exposed=True)


def _land(arena: Arena, blow: Blow, throw: Throw, dice: Dice) -> None:
    order = blow.deed.order
    style = next((style for style in _EFFECTS if order.has(style)), "")
    if throw.successes > blow.threshold:
        _EFFECTS.get(style, _plain)(Hit(arena, blow, throw, dice))
        return
    how = blow.arm.label if style in ("", "break") else f"the {style}"
    whom = arena.name(blow.target) + f"'s {order.word}" * (style == "break")
    sentence = f"misses {whom} with {how}."
    arena.tell(
        blow.deed.actor, sentence, defender=blow.target, brief=f"misses {whom}.", attack=throw
    )


def _drop(arena: Arena, owner: int, item: Item, position: int) -> None:
    arena.sheets[owner] = removed(arena.sheets[owner], item)
    lying = Lying(replace(item, count=1, place="carried"), owner, position)
    arena.update(lying=(*arena.fight.lying, lying))


def _use_up(arena: Arena, actor: int, arm: Arm, position: int) -> None:
    """A shot spends its ammunition. A thrown weapon lands, and another like it is drawn."""
    if arm.ammunition:
        sheet = arena.sheets[actor]
        arena.sheets[actor] = removed(sheet, derived.carried(sheet, arm.ammunition)[0])
    if arm.item and arm.is_thrown:
        item = next(one for one in arena.sheets[actor].items if one.place == arm.item.place)
        _drop(arena, actor, item, position)
        for spare in derived.carried(arena.sheets[actor], item.key)[:1]:
            arena.sheets[actor] = moved(arena.sheets[actor], spare, item.place)


def _shove(arena: Arena, actor: int, target: int, yards: int) -> None:
    """Being sent flying tears loose any grip or blade."""
    if not yards:
        return
    away = stance.heading(arena, actor, arena[target].position)
    arena.set(target, position=arena[target].position + away * yards, cover="")
    for who, standing in list(arena.standings.items()):
        if standing.grip and target in (who, standing.grip.victim):
            arena.set(who, grip=None)
        if target in (who, standing.stuck_in):
            arena.set(who, stuck_in=None, stuck_weapon="")


def _plain(hit: Hit) -> None:
    hit.tell(f"hits {hit.name} with {hit.blow.arm.label}{hit.wound()}.")


def _feint(hit: Hit) -> None:
    if hit.successes > derived.attribute(hit.arena.sheets[hit.target], "Mental"):
        hit.arena.set(hit.actor, feinted=hit.target)
        hit.tell(f"feints, and {hit.name} is helpless against the next attack.")
    else:
        hit.tell(f"feints, but {hit.name} is not fooled.")


def _break(hit: Hit) -> None:
    sheet = hit.arena.sheets[hit.target]
    item = attack_pools.part_struck(sheet, hit.order.word)
    assert item, "vetted"
    hardness = hit.throws["hardness"] = hit.harms[0].soak.roll(hit.dice)
    lost = max(0, hit.harms[0].damage - hardness.successes)
    after, whose = replace(item, damage=item.damage + lost), f"{hit.name}'s {item.gear.name}"
    sheet = removed(sheet, item)
    if after.damage >= item.gear.health:
        hit.arena.sheets[hit.target] = sheet
        hit.tell(f"destroys {whose}.")
        return
    hit.arena.sheets[hit.target] = added(sheet, after)
    useless = ", and is useless until repaired" * (not derived.rating(after))
    hit.tell(f"strikes {whose}, which {f'takes {lost} Damage{useless}' if lost else 'holds'}.")


def _impale(hit: Hit) -> None:
    hit.tell(f"impales {hit.name} with {hit.blow.arm.label}{hit.wound()}.")
    _lodge(hit)


def _lodge(hit: Hit) -> None:
    assert hit.blow.arm.item, "vetted"
    hit.arena.set(hit.actor, stuck_in=hit.target, stuck_weapon=hit.blow.arm.item.key)


def _charge(hit: Hit) -> None:
    arena, target, is_impaling = hit.arena, hit.target, hit.order.has("impale")
    hit.tell(f"charges{' and impales' * is_impaling} {hit.name}{hit.wound()}.")
    yards, is_felled = attack_pools.knock_back(arena, hit.blow), not hit.throws["soak"].successes
    if is_felled:
        arena.set(target, is_prone=True)
    if len(hit.harms) > 1:
        words, soak = inflict(arena, target, hit.harms[1], hit.dice)
        arena.tell(
            target, f"is knocked{' prone' * is_felled} into their cover: {words}.", soak=soak
        )
    elif yards or is_felled:
        before = arena[target].position
        _shove(arena, hit.actor, target, yards)
        effects = [f"back {count(yards, 'yard')}"] * bool(yards) + ["prone"] * is_felled
        arena.tell(target, f"is knocked {' and '.join(effects)}.")
        if is_impaling:
            carried = arena[hit.actor].position + arena[target].position - before
            arena.set(hit.actor, position=carried)
    if is_impaling:
        _lodge(hit)


def _disarm(hit: Hit) -> None:
    arena, sheet = hit.arena, hit.arena.sheets[hit.target]
    item = derived.held_weapon(sheet)
    assert item, "vetted"
    gear = item.gear
    grip = hit.throws["grip"] = attack_pools.grip_pool(arena, hit.blow).roll(hit.dice)
    if grip.successes:
        words = f"strikes at {hit.name}'s {gear.name}, which stays in hand"
    elif hit.order.has("catch"):
        arena.sheets[hit.target] = removed(sheet, item)
        caught = replace(item, place=_empty_hand(arena, hit.actor, item))
        arena.sheets[hit.actor] = added(arena.sheets[hit.actor], caught)
        borrowed_weapons.note(arena, item, hit.target, hit.actor)
        words = f"disarms {hit.name}, and catches the {gear.name}"
    else:
        there = arena[hit.target].position
        yards = stance.heading(arena, hit.actor, there) * round(hit.successes / 3)
        _drop(arena, hit.target, item, there + yards)
        words = (
            f"disarms {hit.name}, whose {gear.name} flies {count(hit.successes, 'foot', 'feet')}"
        )
    hit.tell(f"{words}{hit.wound()}.")


def _empty_hand(arena: Arena, who: int, item: Item) -> Place:
    """A two-handed weapon is only carried by one who has a single hand free."""
    taken = [one.place for one in derived.held(arena.sheets[who])]
    if not taken:
        return usual_place(item)
    return "carried" if usual_place(item) == "both" else "off" if "main" in taken else "main"


def _grapple(hit: Hit) -> None:
    is_entangling = "entangling" in hit.blow.arm.marks
    grip = Grip(hit.target, hit.order.amount, hit.successes, is_entangling, bool(hit.harms))
    hit.arena.set(hit.actor, grip=grip)
    hit.tell(f"grapples {hit.name}, leaving both helpless{hit.wound()}.")


def _delayed(slot: Slot, penalty: int) -> Slot:
    if slot.kind == "held":
        return slot
    return replace(slot, phase=max(1, slot.phase - penalty), base=slot.base - penalty)


def _stun(hit: Hit) -> None:
    arena, target = hit.arena, hit.target
    standing, penalty = arena[target], hit.order.amount + hit.successes
    worse = max(0, penalty - standing.stun)
    actions = sorted((_delayed(slot, worse) for slot in standing.actions), key=slot_order)
    arena.set(
        target,
        stun=standing.stun + worse,
        stunned_through=max(1, arena.fight.round + 1),
        actions=tuple(actions),
        turn_at=standing.turn_at and _delayed(standing.turn_at, worse),
    )
    hit.tell(f"stuns {hit.name}: -{arena[target].stun} to dice, Speed and Initiative.")
    if not stance.is_reeling(arena, target):
        return
    sheet, minutes = arena.sheets[target], MINUTES_OUT_PER_SUCCESS * hit.successes
    save = derived.pool(sheet, "Physical").against(Term("chosen", hit.order.amount)).roll(hit.dice)
    if save.successes:
        arena.tell(target, "reels, helpless, but stays conscious.", death_save=save)
    else:
        arena.sheets[target] = with_body(sheet, minutes_out=max(minutes, sheet.body.minutes_out))
        arena.tell(target, f"is knocked out for {minutes} minutes.", death_save=save)


def _throw(hit: Hit) -> None:
    yards = attack_pools.yards_thrown(hit.arena, hit.blow, hit.successes)
    _shove(hit.arena, hit.actor, hit.target, yards)
    hit.arena.set(hit.target, is_prone=True)
    distance = f" {count(yards, 'yard')}" * bool(yards)
    hit.tell(f"throws {hit.name}{distance}, to land prone{hit.wound()}.")


# A charge comes before an impale, since it sees to the two combined.
_EFFECTS: dict[str, Callable[[Hit], None]] = {
    "charge": _charge,
    "impale": _impale,
    "feint": _feint,
    "break": _break,
    "disarm": _disarm,
    "grapple": _grapple,
    "stun": _stun,
    "throw": _throw,
}
