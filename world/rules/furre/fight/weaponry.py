"""Chooses the weapon for an attack, gets it into the hand, and uses up its ammunition."""

from dataclasses import dataclass

from msgspec.structs import replace

from world.rules.belongings import removed
from world.rules.catalog import Catalog
from world.rules.furre import build, derived, equipment
from world.rules.furre.book.combat_tables import DESPERATE_PHYS, GRAPPLE, PIN, THROWN, TRIP
from world.rules.furre.book.gear import Gear, Weapon
from world.rules.furre.book.kinds import PRINTED
from world.rules.furre.book.tables import DamageKind
from world.rules.furre.derived import Attack
from world.rules.furre.fight import dropped_items, grid, movement
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import Deed, Lying
from world.rules.furre.sheet import Item, Place, Sheet
from world.rules.remembering import remembered
from world.text.message import Refusal

# Each way to fight unarmed, and its skill.
UNARMED = {
    "punch": "fisticuffs",
    "kick": "kickfighting",
    "claw": "clawfighting",
    "bite": "bitefighting",
    "grapple": "grapple",
}


@dataclass(frozen=True)
class Arm:
    key: str
    place: Place = "main"
    is_thrown: bool = False
    catalog: Catalog = PRINTED

    @property
    def weapon(self) -> Weapon | None:
        return None if self.key in UNARMED else self.catalog.of(Weapon).get(self.key)

    @property
    def is_missile(self) -> bool:
        return self.is_thrown or bool(self.weapon and self.weapon.range)

    @property
    def kind(self) -> DamageKind:
        return self.weapon.kind if self.weapon else "physical"

    @property
    def can_jam(self) -> bool:
        return bool(self.weapon and self.weapon.can_jam and not self.is_thrown)

    @property
    def label(self) -> str:
        if self.weapon:
            return self.weapon.counted(1, "thrown" if self.is_thrown else "")
        return f"a {self.key}"

    def attack(self, sheet: Sheet) -> Attack:
        if not (weapon := self.weapon):
            if self.key == "kick":
                return derived.kick(sheet)
            return derived.unarmed(sheet, self.key.title(), UNARMED[self.key])
        if not self.is_thrown:
            return derived.weapon_attack(sheet, weapon, self.place)
        if thrown := derived.thrown_attack(sheet, weapon, self.place):
            return thrown
        if weapon.thrown_skill is None:
            raise Refusal("The {} cannot be thrown.", weapon.name)
        raise Refusal("The {} is too heavy for you to throw.", weapon.name)

    def in_hand(self, sheet: Sheet) -> Item | None:
        return next((i for i in sheet.items if (i.key, i.place) == (self.key, self.place)), None)


def at_strength(bout: Bout, fighter: int) -> Sheet:
    """The sheet with Desperation's PHYS. It is for blows and holds, never for hit points."""
    sheet = bout.sheets[fighter]
    if bout.stances[fighter].desperate_in_round is None:
        return sheet
    phys = build.attribute(sheet, "PHYS") + DESPERATE_PHYS
    return replace(sheet, attributes={**sheet.attributes, "PHYS": phys})


@remembered
def weapons_held(sheet: Sheet) -> list[Item]:
    return [item for item in derived.held(sheet) if isinstance(item.gear, Weapon)]


def has_shot_for(sheet: Sheet, key: str) -> bool:
    shot = (
        derived.ammunition(sheet, weapon)
        if isinstance(weapon := sheet.catalog.of(Gear)[key], Weapon)
        else None
    )
    return shot is None or any(item.key == shot for item in sheet.items)


def _are_all(sheet: Sheet, key: str, afflicted: tuple[str, ...]) -> bool:
    owned = sum(item.count for item in sheet.items if item.key == key)
    return key in afflicted and afflicted.count(key) >= owned


def is_jammed(bout: Bout, fighter: int, key: str) -> bool:
    return _are_all(bout.sheets[fighter], key, bout.stances[fighter].jammed)


def is_unloaded(bout: Bout, fighter: int, key: str) -> bool:
    return _are_all(bout.sheets[fighter], key, bout.stances[fighter].unloaded)


def best_unarmed(sheet: Sheet) -> Arm:
    levels = build.levels(sheet)
    blows = ("punch", "kick", "claw", "bite")
    return Arm(max(blows, key=lambda blow: levels.get(UNARMED[blow], -1)))


def at_hand(bout: Bout, fighter: int) -> Arm:
    """What they would strike with this instant."""
    sheet = bout.sheets[fighter]
    for item in weapons_held(sheet):
        if has_shot_for(sheet, item.key):
            return Arm(item.key, item.place, catalog=sheet.catalog)
    return best_unarmed(sheet)


def loose_weapons(bout: Bout, fighter: int) -> list[Lying]:
    """Those that they could pick up without a step."""
    square = bout.stances[fighter].square
    return [
        lying
        for lying in bout.fight.ground
        if isinstance(lying.item.gear, Weapon)
        and lying.stuck is None
        and grid.distance(square, lying.square) <= 1
    ]


def _usual_key(bout: Bout, actor: int, deed: Deed) -> str:
    """The weapon in hand; else one's own, just lost; else the best-trained limb."""
    arm = at_hand(bout, actor)
    if arm.is_missile and deed.has(TRIP):
        return best_unarmed(bout.sheets[actor]).key
    if not arm.weapon and movement.can_move(bout) and not bout.turn.has_acted:
        for lying in loose_weapons(bout, actor):
            is_usable = has_shot_for(bout.sheets[actor], lying.item.key)
            if lying.owner == actor and not lying.was_put_down and is_usable:
                return lying.item.key
    return arm.key


def ready(bout: Bout, actor: int, deed: Deed) -> Arm:
    """The arm for a deed, drawn or picked up if need be."""
    if deed.has(GRAPPLE) or deed.has(PIN):
        return Arm("grapple")
    is_thrown = deed.has(THROWN)
    if deed.hand:
        for item in weapons_held(bout.sheets[actor]):
            if item.place == deed.hand:
                return Arm(item.key, item.place, is_thrown, item.catalog)
        raise Refusal("That takes a weapon in each hand. Try `wield Long Knife off hand`.")
    key = deed.thing or _usual_key(bout, actor, deed)
    if key in UNARMED:
        if is_thrown:
            raise Refusal("Name a weapon to throw: `attack with Long Knife thrown`.")
        return Arm(key)
    if all(item.key != key for item in bout.sheets[actor].items):
        _retrieve(bout, actor, key)
    if all(item.key != key for item in derived.held(bout.sheets[actor])):
        movement.spend_movement(bout)
        drawn = equipment.wield(bout.sheets[actor], bout.sheets[actor].catalog.of(Gear)[key].name)
        bout.sheets[actor] = drawn.sheet
        bout.tell(actor, drawn.sentence)
    place = next(item.place for item in derived.held(bout.sheets[actor]) if item.key == key)
    return Arm(key, place, is_thrown, bout.sheets[actor].catalog)


def _retrieve(bout: Bout, actor: int, key: str) -> None:
    name = bout.sheets[actor].catalog.of(Gear)[key].name
    for lying in loose_weapons(bout, actor):
        if lying.item.key == key:
            movement.spend_movement(bout)
            dropped_items.pick_up(bout, actor, lying)
            bout.tell(actor, f"picks up {lying.item.label}.")
            return
    if any(lying.item.key == key for lying in bout.fight.ground):
        raise Refusal("The {} is out of your hands. Type `get {}`.", name, name)
    raise Refusal("You have no {}. `inventory` lists what you have.", name)


def require_working(bout: Bout, actor: int, arm: Arm) -> None:
    if not (weapon := arm.weapon) or arm.is_thrown:
        return
    if is_jammed(bout, actor, arm.key):
        raise Refusal("Your {} is jammed. `unjam` takes a whole Turn.", weapon.name)
    require_shot(bout.sheets[actor], weapon)
    if is_unloaded(bout, actor, arm.key):
        raise Refusal("Your {} is not loaded. Type `reload`.", weapon.name)


def require_shot(sheet: Sheet, weapon: Weapon) -> None:
    if weapon.ammunition and not has_shot_for(sheet, weapon.key):
        raise Refusal(
            "You have no {} for your {}.",
            sheet.catalog.of(Gear)[weapon.ammunition].plural,
            weapon.name,
        )


def require_range(bout: Bout, actor: int, arm: Arm, target: int) -> None:
    squares = bout.distance(actor, target)
    reach = arm.attack(at_strength(bout, actor)).range if arm.is_missile else 1
    if squares > reach:
        raise Refusal(
            "{} is {} squares away, and {} reaches only {}.",
            *(bout.name(target), squares, arm.label, reach),
        )


def expend(bout: Bout, actor: int, arm: Arm, target: int) -> None:
    sheet, weapon = bout.sheets[actor], arm.weapon
    if arm.is_thrown and (item := arm.in_hand(sheet)):
        dropped_items.let_fall(bout, actor, item, bout.stances[target].square)
    elif weapon and weapon.ammunition:
        key = derived.ammunition(sheet, weapon)
        if shot := next((item for item in sheet.items if item.key == key), None):
            bout.sheets[actor] = removed(sheet, shot, 1)
        if weapon.needs_reloading:
            bout.change_stance(actor, unloaded=(*bout.stances[actor].unloaded, arm.key))
