"""Chooses an NPC's orders, which are plain and never a Death Blow."""

from collections.abc import Iterator

from world.rules.furre import derived, equipment
from world.rules.furre.book.combat_tables import AVOID_ARMOR
from world.rules.furre.book.gear import POTION_KEY, Weapon
from world.rules.furre.book.tables import through_armor
from world.rules.furre.fight import attack_rolls, prompts, to_hit, weaponry
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import Deed, Stray

# How many faces of a d10 give each figure of a damage row.
_FACES = (2, 6, 2)
# What is in the hand is kept unless something else is this many times as good.
_HABIT = 3


def choose(bout: Bout, actor: int) -> tuple[str, str]:
    if bout.fight.questions and (question := bout.fight.questions[0]).asked == actor:
        is_own_side = isinstance(question, Stray) and not bout.are_foes(
            actor, question.bystanders[0]
        )
        return ("no" if is_own_side else "yes"), ""
    if not bout.is_awake(actor):
        return "pass", ""
    legal = (one for one in _ideas(bout, actor) if prompts.is_legal(bout, actor, one))
    verb, _, words = next(legal, "pass").partition(" ")
    return verb, words


def _ideas(bout: Bout, actor: int) -> Iterator[str]:
    """Best first."""
    stance, sheet = bout.stances[actor], bout.sheets[actor]
    victim = bout.victim_of(actor)
    if victim is not None:
        armor = derived.total_armor(bout.sheets[victim], "physical")
        if through_armor(derived.phys_row(sheet).middle, armor):
            yield "squeeze"
    first = "" if victim is None else "release then "
    if stance.held_by is not None:
        yield "escape"
    if stance.is_fallen:
        yield "stand"
    if derived.is_heavily_injured(sheet) and any(item.key == POTION_KEY for item in sheet.items):
        yield "drink"
    yield from _cures(bout, actor)
    if stance.jammed:
        yield "unjam"
    if stance.unloaded:
        yield "reload"
    foes = filter(bout.is_targetable, bout.foes(actor))
    for foe in sorted(foes, key=lambda foe: bout.distance(actor, foe)):
        attack = f"attack {bout.name(foe)}"
        if not weaponry.weapons_held(sheet):
            for lying in bout.fight.ground:
                if lying.owner == actor and isinstance(lying.item.gear, Weapon):
                    yield f"get {lying.item.gear.name} then {attack}"
        yield from (f"{first}{attack} with {how}" for how in _ways_to_hurt(bout, actor, foe))
    yield "defend"


def _cures(bout: Bout, actor: int) -> Iterator[str]:
    """A friend who is bleeding comes first. The untrained do not stop to try first aid."""
    sheet = bout.sheets[actor]
    for one in bout.present:
        if bout.sheets[one].body.is_bleeding and not bout.are_foes(actor, one):
            yield from (f"heal {bout.name(one)} with {way}" for way in ("magic", "potion"))
            if sheet.skills.get("physicker"):
                yield f"heal {bout.name(one)}"
    if derived.is_heavily_injured(sheet) and "mage" in sheet.traits:
        yield "heal with magic"


def _ways_to_hurt(bout: Bout, actor: int, foe: int) -> list[str]:
    """By the damage that each can expect to get through."""
    sheet, usual = bout.sheets[actor], weaponry.at_hand(bout, actor)
    choices = {usual.key: usual, "kick": weaponry.Arm("kick")}
    for item in sheet.items:
        if isinstance(weapon := item.gear, Weapon):
            place = equipment.usual_grip(sheet, weapon) if item.place == "carried" else item.place
            choices.setdefault(item.key, weaponry.Arm(item.key, place, catalog=sheet.catalog))
    worth: dict[str, int] = {}
    for arm in choices.values():
        name = arm.weapon.name if arm.weapon else arm.key
        worth[name] = _expected(bout, actor, Deed("attack", foe), arm)
        if not worth[name]:
            at_a_gap = Deed("attack", foe, maneuvers=(AVOID_ARMOR.key,))
            worth[f"{name} avoid armor"] = _expected(bout, actor, at_a_gap, arm)
        elif arm is usual and arm.weapon:
            worth[name] *= _HABIT
    return sorted(worth, key=lambda how: -worth[how])


def _expected(bout: Bout, actor: int, deed: Deed, arm: weaponry.Arm) -> int:
    aim = to_hit.aim(bout, actor, deed, arm)
    armor = attack_rolls.armor_met(bout.sheets[aim.target], deed, [], arm.kind)
    through = (through_armor(damage, armor) for damage in aim.damage)
    return to_hit.chance(aim.number) * sum(a * b for a, b in zip(through, _FACES, strict=True))
