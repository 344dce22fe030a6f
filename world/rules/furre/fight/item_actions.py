"""Carries out the Actions that use items: drawing, dropping, picking up, reloading and healing."""

from world.rules.belongings import moved
from world.rules.furre import derived, equipment, healing
from world.rules.furre.book.gear import Gear, Weapon
from world.rules.furre.fight import dropped_items, grid, movement, to_hit, weaponry, wounds
from world.rules.furre.fight.attacks import require_targetable, spend_action
from world.rules.furre.fight.bout import Bout
from world.rules.furre.fight.state import Deed, Lying
from world.rules.furre.sheet import Item
from world.text.message import Refusal


def wield(bout: Bout, actor: int, deed: Deed) -> None:
    change = equipment.wield(bout.sheets[actor], deed.thing)
    movement.spend_movement(bout)
    bout.sheets[actor] = change.sheet
    bout.tell(actor, change.sentence)


def _in_hand(bout: Bout, actor: int, key: str) -> Item:
    for item in reversed(derived.held(bout.sheets[actor])):
        if item.key == key:
            return item
    raise Refusal("You are not holding {}.", bout.sheets[actor].catalog.of(Gear)[key].counted(1))


def remove(bout: Bout, actor: int, deed: Deed) -> None:
    item = _in_hand(bout, actor, deed.thing)
    movement.spend_movement(bout)
    bout.sheets[actor] = moved(bout.sheets[actor], item, "carried")
    bout.tell(actor, f"puts away {item.label}.")


def drop(bout: Bout, actor: int, deed: Deed) -> None:
    item = _in_hand(bout, actor, deed.thing)
    dropped_items.let_fall(bout, actor, item, was_put_down=True)
    bout.tell(actor, f"drops {item.label}.")


def get(bout: Bout, actor: int, deed: Deed) -> None:
    square, name = bout.stances[actor].square, bout.sheets[actor].catalog.of(Gear)[deed.thing].name
    alike = [lying for lying in bout.fight.ground if lying.item.key == deed.thing]
    if not alike:
        raise Refusal("No {} is lying here now.", name)
    lying = min(alike, key=lambda one: (one.owner != actor, grid.distance(square, one.square)))
    if lying.stuck is not None:
        _tug(bout, actor, lying, lying.stuck)
        return
    movement.spend_movement(bout)
    if not movement.close_in(bout, actor, lying.square):
        way = grid.bearing(square, lying.square)
        raise Refusal("The {} is too far off: {}. `move` nearer first.", name, way)
    dropped_items.pick_up(bout, actor, lying)
    bout.tell(actor, f"picks up {lying.item.label}.")


def can_free(bout: Bout, actor: int, lying: Lying) -> bool:
    return derived.phys_row(weaponry.at_strength(bout, actor)).high >= (lying.stuck or 0)


def _tug(bout: Bout, actor: int, lying: Lying, depth: int) -> None:
    name, turn = lying.item.gear.name, bout.turn
    if not can_free(bout, actor, lying):
        raise Refusal("The {} is stuck too fast for you. It comes free after the fight.", name)
    if grid.distance(bout.stances[actor].square, lying.square) > 1:
        raise Refusal("The {} is stuck out of your reach. `move` next to it first.", name)
    if turn.moved_before or turn.moved_after:
        raise Refusal("Freeing the {} takes all of a Turn's Movement.", name)
    movement.spend_movement(bout)
    bout.change_turn(is_move_spent=True)
    row = derived.phys_row(weaponry.at_strength(bout, actor))
    pull, working = (depth, "") if bout.is_rehearsal else wounds.roll_on(bout, row)
    if pull >= depth:
        dropped_items.pick_up(bout, actor, lying)
    result = "pulls {} free." if pull >= depth else "tugs at {}, but it stays stuck."
    bout.tell(actor, result.format(lying.item.label), f"PHYS roll, needing {depth}: {working}.")


def reload(bout: Bout, actor: int, deed: Deed) -> None:
    sheet, stance = bout.sheets[actor], bout.stances[actor]
    item = next((item for item in derived.held(sheet) if item.key in stance.unloaded), None)
    if not item or not isinstance(weapon := item.gear, Weapon):
        raise Refusal("You hold nothing that needs reloading.")
    if weaponry.is_jammed(bout, actor, item.key):
        raise Refusal("Your {} is jammed. `unjam` takes a whole Turn.", weapon.name)
    weaponry.require_shot(sheet, weapon)
    if "one_handed" in sheet.traits:
        raise Refusal("Reloading takes two hands, and you are One-handed.")
    if others := [other for other in derived.held(sheet) if other != item]:
        raise Refusal("Reloading takes both hands. First `remove {}`.", others[0].gear.name)
    spend_action(bout, actor)
    bout.change_stance(actor, unloaded=dropped_items.less_one(stance.unloaded, item.key))
    bout.tell(actor, f"reloads {item.label}.")


def unjam(bout: Bout, actor: int, deed: Deed) -> None:
    jammed = bout.stances[actor].jammed
    item = next((item for item in derived.held(bout.sheets[actor]) if item.key in jammed), None)
    if not item:
        raise Refusal("You hold nothing that is jammed.")
    bout.change_stance(actor, jammed=dropped_items.less_one(jammed, item.key))
    bout.tell(actor, f"clears the jam in {item.label}.")


def _any_face(sides: int) -> int:
    return 1


def heal(bout: Bout, actor: int, deed: Deed) -> None:
    patient = require_targetable(bout, deed.target)
    sheet, method = bout.sheets[patient], healing.method_named(deed.thing)
    if method is healing.FIRST_AID and sheet.body.is_bleeding and sheet.body.tended_this_minute:
        raise Refusal("First aid has just failed. It can be tried again once they bleed again.")
    theirs = None if patient == actor else sheet
    treatment = (bout.sheets[actor], theirs, deed.thing, bout.table.today)
    done = healing.treat(*treatment, _any_face)
    if not movement.close_in(bout, actor, bout.stances[patient].square):
        movement.run_at(bout, actor, patient)
        return
    spend_action(bout, actor)
    if not bout.is_rehearsal:
        penalties = (*to_hit.turn_penalties(bout), *to_hit.desperation(bout, actor))
        done = healing.treat(*treatment, bout.dice, penalties)
    wounds.set_sheet(bout, patient, done.patient.sheet)
    wounds.set_sheet(bout, actor, done.healer.sheet)
    working, result = f"{bout.name(actor)} {done.healer.sentence}", done.patient.sentence
    if method is not healing.FIRST_AID:
        words = f"{done.healer.sentence.partition(' (')[0]}{' and' if theirs is None else '.'}"
    else:
        words = "tries first aid and" if theirs is None else "tries first aid."
    words += f" {result}" if theirs is None else f" {bout.name(patient)} {result}"
    if strain := done.healer.details.get("strain"):
        words += f" It costs {bout.name(actor)} {strain} hit point."
    bout.tell(actor, words, working, done.healer.details)
    wounds.slay_if_past_saving(bout, actor)
