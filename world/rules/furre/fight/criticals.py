"""Rolls on the two tables of criticals after doubles, and applies each result."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from world.rules.belongings import added, removed
from world.rules.furre import derived
from world.rules.furre.book.combat_tables import Critical, Effect
from world.rules.furre.book.tables import SIDES
from world.rules.furre.fight import dropped_items, weaponry, wounds
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import Opening, Question, Stray
from world.rules.furre.fight.to_hit import Aim
from world.rules.furre.sheet import Item, Sheet
from world.text.message import Refusal

Table = Mapping[int, Critical]


def roll(bout: Bout, table: Table) -> tuple[list[int], str]:
    """The one or two faces that count, and the working."""
    fallen: list[int] = []

    def face(*, may_be_twice: bool) -> int:
        while True:
            fallen.append(found := bout.dice(SIDES))
            if found in table and (may_be_twice or table[found].effect != "twice"):
                return found

    faces = [face(may_be_twice=True)]
    if table[faces[0]].effect == "twice":
        faces = [face(may_be_twice=False), face(may_be_twice=False)]
    return faces, f"Critical {' '.join(f'[{found}]' for found in fallen)}."


def effect_of(bout: Bout, table: Table, face: int, aim: Aim, sufferer: int) -> Effect:
    """Follows the fallbacks to something that can happen to them as they now are."""
    while table[face].fallback and not _is_possible(bout, table[face].effect, aim, sufferer):
        face = table[face].fallback
    return table[face].effect


def _is_possible(bout: Bout, effect: Effect, aim: Aim, sufferer: int) -> bool:
    sheet = bout.sheets[sufferer]
    match effect:
        case "armor":
            return _sound_armor(sheet) is not None
        case "drop":
            return bool(derived.held(sheet))
        case "disarm":
            return bool(weaponry.weapons_held(sheet))
        case "jam":
            return aim.arm.can_jam and aim.arm.in_hand(sheet) is not None
        case _:
            return not aim.arm.is_missile and aim.arm.in_hand(sheet) is not None


def _sound_armor(sheet: Sheet) -> Item | None:
    pieces = (item for item, _ in derived.worn(sheet) if derived.protection(item, "physical"))
    return next(pieces, None)


def damage_armor(bout: Bout, wearer: int) -> str:
    """Gives the sentence for it, since a success tells of it only after the blow."""
    sheet = bout.sheets[wearer]
    if not (piece := _sound_armor(sheet)):
        return ""
    bout.sheets[wearer] = added(removed(sheet, piece, 1), replace(piece, damage=piece.damage + 1))
    return f"has their {piece.gear.name} damaged: it protects 1 less."


def apply(bout: Bout, effect: Effect, aim: Aim, sufferer: int) -> None:
    if effect == "extra":
        _extra_action(bout, aim)
    elif bout.is_targetable(sufferer) and effect in _EFFECTS:
        _EFFECTS[effect](bout, aim, sufferer)


def _ask(bout: Bout, question: Question) -> None:
    bout.change(questions=(*bout.fight.questions, question))


def _extra_action(bout: Bout, aim: Aim) -> None:
    if bout.is_over:
        return
    if bout.is_turn_of(aim.attacker) and bout.stances[aim.attacker].held_by is None:
        bout.change_turn(extra_actions=bout.turn.extra_actions + 1)
    elif free_arm(bout, aim.attacker, aim.target):
        _ask(bout, Opening(aim.attacker, aim.target))
    else:
        return
    bout.tell(aim.attacker, "gains an extra Action.")


def free_arm(bout: Bout, attacker: int, target: int) -> weaponry.Arm | None:
    """What a free attack would be made with, if one can be made at all."""
    if not all(bout.is_targetable(one) and bout.is_awake(one) for one in (attacker, target)):
        return None
    stance, victim = bout.stances[attacker], bout.victim_of(attacker)
    if stance.is_fallen or stance.held_by is not None or victim not in (None, target):
        return None
    unarmed = weaponry.best_unarmed(bout.sheets[attacker])
    for arm in (
        (weaponry.at_hand(bout, attacker), unarmed) if victim is None else (weaponry.Arm("bite"),)
    ):
        try:
            weaponry.require_working(bout, attacker, arm)
            weaponry.require_range(bout, attacker, arm, target)
        except Refusal:
            continue
        return arm
    return None


def _armor(bout: Bout, aim: Aim, sufferer: int) -> None:
    if sentence := damage_armor(bout, sufferer):
        bout.tell(sufferer, sentence)


def _fall(bout: Bout, aim: Aim, sufferer: int) -> None:
    if not bout.stances[sufferer].is_fallen:
        wounds.fall(bout, sufferer)
        bout.tell(sufferer, "falls down, and needs a whole Turn to stand.")


def _wrench(bout: Bout, aim: Aim, sufferer: int) -> None:
    before = bout.sheets[sufferer]
    row = derived.phys_row(weaponry.at_strength(bout, sufferer))
    through, working = wounds.hurt(bout, sufferer, row, derived.total_armor(before, "physical"))
    change = wounds.change_in(before, bout.sheets[sufferer]) if through else ""
    harm = f" for {through} damage" if through else ", but takes no damage"
    sentence = f"twists badly{harm}{f', and is {change}' if change else ''}."
    bout.tell(sufferer, sentence, working, {"through": through})
    wounds.slay_if_past_saving(bout, sufferer)


def _drop(bout: Bout, aim: Aim, sufferer: int) -> None:
    sheet = bout.sheets[sufferer]
    in_use = aim.arm.in_hand(sheet) if sufferer == aim.attacker else None
    item = in_use or derived.held(sheet)[-1]
    dropped_items.let_fall(bout, sufferer, item)
    bout.tell(sufferer, f"drops {item.label}.")


def _disarm(bout: Bout, aim: Aim, sufferer: int) -> None:
    item = weaponry.weapons_held(bout.sheets[sufferer])[0]
    dropped_items.let_fall(bout, sufferer, item)
    bout.tell(sufferer, f"is disarmed, and drops {item.label}.")


def _stray(bout: Bout, aim: Aim, sufferer: int) -> None:
    reach = aim.arm.attack(weaponry.at_strength(bout, sufferer)).range

    def is_in_the_way(one: int) -> bool:
        if aim.arm.is_missile:
            return bout.distance(sufferer, one) <= reach
        return min(bout.distance(sufferer, one), bout.distance(aim.target, one)) <= 1

    others = (one for one in bout.present if one not in (sufferer, aim.target))
    bystanders = [one for one in others if bout.is_targetable(one) and is_in_the_way(one)]
    if not bystanders or not aim.does_damage:
        bout.tell(sufferer, "goes wide, and hits nobody else.")
        return
    bystanders.sort(key=lambda one: not bout.are_foes(aim.target, one))
    low, middle, high = aim.damage
    blow = (low, middle, high), aim.arm.is_missile, aim.arm.kind
    _ask(bout, Stray(aim.target, sufferer, tuple(bystanders), *blow))
    bout.tell(sufferer, f"goes wide: {bout.name(aim.target)} chooses who is in the way.")


def _opening(bout: Bout, aim: Aim, sufferer: int) -> None:
    name = bout.name(aim.target)
    if free_arm(bout, aim.target, sufferer):
        _ask(bout, Opening(aim.target, sufferer))
        bout.tell(sufferer, f"leaves an opening for {name}.")
    else:
        bout.tell(sufferer, f"leaves an opening that {name} cannot use.")


def _jam(bout: Bout, aim: Aim, sufferer: int) -> None:
    if not weaponry.is_jammed(bout, sufferer, aim.arm.key):
        bout.change_stance(sufferer, jammed=(*bout.stances[sufferer].jammed, aim.arm.key))
        bout.tell(sufferer, f"jams {aim.arm.label}, and needs a whole Turn to clear it.")


def _stick(bout: Bout, aim: Aim, sufferer: int) -> None:
    item = aim.arm.in_hand(bout.sheets[sufferer])
    assert item
    depth, working = wounds.roll_on(bout, aim.damage)
    dropped_items.let_fall(bout, sufferer, item, stuck=depth)
    bout.tell(
        sufferer,
        f"gets {item.label} stuck fast.",
        f"To free it, a PHYS roll must reach its damage, {working}.",
    )


def _stagger(bout: Bout, aim: Aim, sufferer: int) -> None:
    bout.change_stance(sufferer, off_balance=bout.stances[sufferer].off_balance + 1)
    bout.tell(sufferer, "is off balance: -1 Defense until their next Turn.")


# Half armor and a head shot change the blow itself, so they have no entry.
_EFFECTS: dict[Effect, Callable[[Bout, Aim, int], None]] = {
    "armor": _armor,
    "fall": _fall,
    "wrench": _wrench,
    "drop": _drop,
    "disarm": _disarm,
    "stray": _stray,
    "opening": _opening,
    "jam": _jam,
    "stick": _stick,
    "stagger": _stagger,
}
