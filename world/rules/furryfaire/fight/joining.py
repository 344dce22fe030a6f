"""Begins and finishes a fight, and lets fighters join and leave it."""

from collections import Counter
from dataclasses import replace as changed

from msgspec.structs import replace

from world.rules.belongings import added, parcel_of
from world.rules.capabilities.sheets import require_theirs_finished
from world.rules.dice import Dice
from world.rules.fighting import Event, Leaving, Step, Table
from world.rules.furryfaire import derived, health
from world.rules.furryfaire.equipment import in_the_way, usual_place
from world.rules.furryfaire.fight import borrowed_weapons, deeds, engine, rounds
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.parse_attacks import read_attack
from world.rules.furryfaire.fight.state import Deed, Fight, Standing
from world.rules.furryfaire.fight.weaponry import arms_for
from world.rules.furryfaire.pool import Term
from world.rules.furryfaire.sheet import Sheet
from world.text.message import Refusal
from world.text.wording import count, series

MELEE_START = 5
RANGED_START = 10
_PARTINGS = {"yield": "yields.", "flee": "flees.", "stop": "leaves the fight."}


def set_out(table: Table[Sheet], attacker: int, typed: str) -> tuple[Arena, Deed]:
    """The attacker's side faces the rest, near enough for the opening attack to be made."""
    sheet = table[attacker].sheet
    derived.require_able(sheet)
    arena = Arena(Fight(standings={one.id: Standing(0) for one in table.fighters}), table)
    order = read_attack(arena, attacker, typed)
    for target in order.targets:
        require_theirs_finished(arena.sheets[target])
    arm = arms_for(sheet, order)[0]
    gap = min(RANGED_START, arm.range) or min(MELEE_START, derived.speed(sheet) + 1)
    for who in arena.standings:
        arena.set(who, position=gap * arena.is_foe(attacker, who))
    deed = Deed(attacker, order, "ambush" if order.has("ambush") else "later")
    deeds.vet(arena, deed)
    return arena, deed


def opening(table: Table[Sheet], attacker: int, typed: str) -> tuple[Arena, Deed]:
    arena, deed = set_out(table, attacker, typed)
    for target in deed.order.targets:
        if not arena.is_able(target):
            raise Refusal("{} is in no state to fight. That is for a GM.", arena.name(target))
    return arena, deed


def begin(table: Table[Sheet], attacker: int, typed: str, dice: Dice) -> Step[Sheet, Fight]:
    arena, deed = opening(table, attacker, typed)
    order, gap = deed.order, count(arena.gap(attacker, deed.order.targets[0]), "yard")
    arena.tell(attacker, f"prepares {deeds.described(arena, order)}, from {gap} away.")
    if deed.timing == "ambush" and _surprises(arena, deed, dice):
        arena.update(agenda=(deed,))
    else:
        maneuvers = tuple(word for word in order.maneuvers if word != "ambush")
        arena.set(attacker, order=replace(order, maneuvers=maneuvers))
    return engine.run(arena, dice)


def _surprises(arena: Arena, deed: Deed, dice: Dice) -> bool:
    target = deed.order.targets[0]
    wariness = Term("wariness", derived.pool(arena.sheets[target], "Mental", "awareness").size)
    pool = derived.pool(arena.sheets[deed.actor], "Physical", "stealth").against(wariness)
    throw, name = pool.roll(dice), arena.name(target)
    words = f"catches {name} unaware." if throw.successes else f"is spotted by {name}: no ambush."
    arena.tell(deed.actor, words, stealth=throw)
    return throw.successes > 0


def join(arena: Arena, newcomer: int, dice: Dice) -> Step[Sheet, Fight]:
    """They come in beside an ally, and take whichever of their Phases are still to come."""
    if newcomer in arena.standings:
        return engine.run(arena, dice)
    allies = [it.position for who, it in arena.standings.items() if not arena.is_foe(newcomer, who)]
    edge = max((it.position for it in arena.standings.values()), default=0) + MELEE_START
    arena.standings[newcomer] = Standing(allies[0] if allies else edge)
    working, faces = rounds.roll_initiative(arena, newcomer, dice)
    actions = tuple(slot for slot in arena[newcomer].actions if slot.phase < arena.fight.phase)
    arena.set(newcomer, actions=actions, turn_at=None)
    arena.set(newcomer, additional=arena[newcomer].additional * bool(actions))
    when = f"on Phase {rounds.phases_text(arena, newcomer)}" if actions else "from the next Round"
    friends = (
        who for who in arena.standings if who != newcomer and not arena.is_foe(newcomer, who)
    )
    beside = next((f" beside {arena.name(who)}" for who in friends), "")
    joins = f"joins the fight{beside}"
    sentence = f"{joins}, and acts {when}."
    arena.events.append(
        Event(newcomer, sentence, working, {"initiative": faces}, brief=f"{joins}.")
    )
    return engine.run(arena, dice)


def _gather(arena: Arena, who: int) -> None:
    """Their own weapons come back to them, and to hand if there is one free."""
    own = [one.item for one in arena.fight.lying if one.owner == who]
    if not own or arena.sheets[who].body.is_dead:
        return
    for item in own:
        sheet, place = arena.sheets[who], usual_place(item)
        arena.sheets[who] = added(
            sheet, item if in_the_way(sheet, place) else replace(item, place=place)
        )
    arena.update(lying=tuple(one for one in arena.fight.lying if one.owner != who))
    labels = (replace(item, count=number).label for item, number in Counter(own).items())
    arena.tell(who, f"gets back {series(labels)}.", brief="")


def leave(arena: Arena, leaver: int, how: Leaving, dice: Dice) -> Step[Sheet, Fight]:
    """One who flees leaves behind whatever of theirs is on the ground."""
    if leaver in arena.standings:
        arena.tell(leaver, _PARTINGS[how])
        borrowed_weapons.call_in(arena, leaver)
        if how != "flee":
            _gather(arena, leaver)
        del arena.standings[leaver]
    return changed(engine.run(arena, dice), gone=(leaver,))


def finish(arena: Arena) -> Step[Sheet, Fight]:
    borrowed_weapons.call_in(arena)
    for who, standing in arena.standings.items():
        _gather(arena, who)
        if health.is_dying(arena.sheets[who]) and not standing.is_out:
            arena.tell(
                who, f'is dying, and needs "heal {arena.name(who)}" within a round of poses.'
            )
    dropped = tuple(parcel_of(one.item) for one in arena.fight.lying)
    arena.update(lying=(), agenda=(), waiting=None)
    return changed(arena.step(), dropped=dropped)
