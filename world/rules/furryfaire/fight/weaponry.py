"""Finds the weapons that a fighter can attack with, bare hands included."""

from dataclasses import dataclass, replace

from world.rules.furryfaire import derived, rulings
from world.rules.furryfaire.book.things import Power
from world.rules.furryfaire.fight.state import Order
from world.rules.furryfaire.gear import SHIELD_DAMAGE, Weapon
from world.rules.furryfaire.sheet import Item, Sheet
from world.rules.furryfaire.tables import Attribute, Harmed
from world.rules.remembering import remembered
from world.text.message import Refusal

_BARE = ("", "punch", "kick")


@dataclass(frozen=True)
class Arm:
    """`label` reads after "with". An unarmed strike, a ram or a Power has no item."""

    label: str
    skill: str
    damage: int
    marks: tuple[str, ...] = ()
    reach: int = 1
    range: int = 0
    item: Item | None = None
    is_off: bool = False
    attribute: Attribute = "Physical"
    harms: Harmed = "Health"
    area: int = 0
    is_power: bool = False
    # The key of what each shot uses up, if that is counted.
    ammunition: str = ""

    @property
    def is_shot(self) -> bool:
        """Whether distance sets its Difficulty. A Power of the mind is resisted at any distance."""
        return self.range > 0 and self.attribute == "Physical"

    @property
    def is_thrown(self) -> bool:
        return self.item is not None and self.skill == "thrown"


def _unarmed(sheet: Sheet, strike: str) -> Arm:
    return Arm(f"a {strike}", "unarmed", derived.damage(sheet))


def _in_hand(sheet: Sheet, item: Item) -> Arm:
    gear, is_off = item.gear, item.place == "off"
    if isinstance(gear, Weapon):
        damage = derived.damage(sheet, derived.rating(item))
        marks = (gear.marks, gear.reach, gear.range)
        arm = Arm(gear.counted(1), gear.skill, damage, *marks, item, is_off)
        ammunition = gear.ammunition * rulings.counts_ammunition(sheet)
        return replace(arm, harms=gear.harms, area=gear.area, ammunition=ammunition)
    damage = derived.damage(sheet, SHIELD_DAMAGE)
    return Arm(gear.counted(1), "shield", damage, ("blunt",), item=item, is_off=is_off)


def ram_damage(sheet: Sheet) -> int:
    return max(0, derived.attribute(sheet, "Physical") + sheet.size)


def _of_power(power: Power) -> Arm:
    arm = Arm(power.name, power.skill, power.damage, range=power.range, is_power=True)
    return replace(arm, attribute=power.attribute, harms=power.harms, area=power.area)


def _punch(sheet: Sheet, order: Order) -> Arm:
    """With whichever hand is empty. A hold or a throw is the whole body's, and has no off hand."""
    full = [item.place for item in derived.held(sheet)]
    if not derived.free_hands(sheet):
        raise Refusal("Your hands are full. Try `with kick`, or `remove` something first.")
    if order.has("offhand") and "off" in full:
        raise Refusal("Your off hand is full. Leave out `offhand`, or `remove` something first.")
    is_off = "main" in full and not order.has("grapple", "throw")
    return replace(_unarmed(sheet, "punch"), is_off=is_off)


def _named(sheet: Sheet, order: Order) -> Arm:
    if order.weapon in _BARE:
        return _punch(sheet, order) if order.weapon == "punch" else _unarmed(sheet, order.weapon)
    for power in derived.powers(sheet):
        if power.key == order.weapon:
            return _of_power(power)
    hands = derived.held(sheet)[:: -1 if order.has("offhand") else 1]
    for item in hands:
        if item.key == order.weapon:
            return _in_hand(sheet, item)
    name = next((item.gear.name for item in sheet.items if item.key == order.weapon), "")
    if not name:
        raise Refusal("You no longer have that to attack with. `sheet` lists your attacks.")
    raise Refusal("Your {} is not in your hand. Try `wield {}` first.", name, name)


def _off_hand(sheet: Sheet, strike: str = "punch") -> Arm:
    item = next((item for item in derived.held(sheet) if item.place == "off"), None)
    return replace(_in_hand(sheet, item) if item else _unarmed(sheet, strike), is_off=True)


def _usual(sheet: Sheet, order: Order) -> Arm:
    if order.has("offhand"):
        return _off_hand(sheet, "punch" if derived.free_hands(sheet) else "kick")
    item = derived.held_weapon(sheet)
    arm = _in_hand(sheet, item) if item else None
    needs_hands = order.has("throw") or (
        order.has("grapple") and not (arm and "entangling" in arm.marks)
    )
    if arm and not needs_hands:
        return arm
    return _unarmed(sheet, "punch" if derived.free_hands(sheet) else "kick")


@remembered
def arms_for(sheet: Sheet, order: Order) -> list[Arm]:
    """One for each strike of the attack."""
    if order.has("charge") and not order.has("impale"):
        if order.weapon not in _BARE:
            raise Refusal("A charge rams with your body. To lead with a point: `charge impale`.")
        return [Arm("a charge", "athletics", derived.damage(sheet, ram_damage(sheet)))]
    first = _named(sheet, order) if order.weapon else _usual(sheet, order)
    if not order.has("double"):
        return [replace(first, is_off=first.is_off or order.has("offhand"))]
    if first.is_off:
        raise Refusal("`double` leads with your main hand. Name that weapon, `punch` or `kick`.")
    if first.item is None and not (first.label == "a punch" and derived.held(sheet)):
        return [first, replace(first, is_off=True)]
    return [first, _off_hand(sheet, "punch" if derived.free_hands(sheet) else "kick")]
