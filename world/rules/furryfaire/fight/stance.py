"""Works out a fighter's figures as the fight has left them: helplessness, Speed and dice."""

from world.rules.furryfaire import derived
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.state import Deed, Ready, Slot
from world.rules.furryfaire.pool import Pool, Term, gear_dice
from world.rules.furryfaire.tables import Resisting
from world.text.message import Refusal
from world.text.wording import count


def holder_of(arena: Arena, who: int) -> int | None:
    grips = ((other, standing.grip) for other, standing in arena.standings.items())
    return next((other for other, grip in grips if grip and grip.victim == who), None)


def is_in_grip(arena: Arena, who: int) -> bool:
    return arena[who].grip is not None or holder_of(arena, who) is not None


def is_reeling(arena: Arena, who: int) -> bool:
    """Stunned down to no Speed or no Initiative."""
    stun, sheet = arena[who].stun, arena.sheets[who]
    return stun > 0 and stun >= min(derived.speed(sheet), derived.initiative(sheet))


def is_helpless(arena: Arena, who: int) -> bool:
    standing = arena[who]
    is_lunging = standing.pending is not None and standing.pending.order.has("impale")
    if standing.is_prone or is_lunging or standing.is_exposed or not arena.is_able(who):
        return True
    return is_in_grip(arena, who) or is_reeling(arena, who)


def is_open_to(arena: Arena, who: int, deed: Deed) -> bool:
    """Whether their Defence counts for nothing against it."""
    is_feinted = deed.order.verb == "attack" and arena[deed.actor].feinted == who
    return deed.order.has("ambush") or is_feinted or is_helpless(arena, who)


def resistance(arena: Arena, who: int, deed: Deed, trait: Resisting) -> list[Term]:
    """What a fighter sets against a roll, other than a shot or a strike at their gear."""
    sheet = arena.sheets[who]
    if deed.actor in arena[who].relents_to or (trait == "Defence" and is_open_to(arena, who, deed)):
        return []
    ground = technique(arena, who, "ground", deed.actor) * (trait == "Defence")
    is_active = arena[who].is_guarding(trait) and not is_open_to(arena, who, deed)
    return [
        Term(trait, derived.resisting(sheet, trait) + ground),
        Term("Active Defence", derived.active_skill(sheet, trait).value * is_active),
    ]


def stop_relenting(arena: Arena, who: int, to: int) -> None:
    """A fighter relents to one roll."""
    if to in arena[who].relents_to:
        arena.set(who, relents_to=())


def prepared(arena: Arena, who: int) -> list[tuple[Slot, Ready]]:
    return [(slot, slot.ready) for slot in arena[who].actions if slot.ready]


def technique(arena: Arena, who: int, kind: str, foe: int) -> int:
    return sum(one.successes for one in arena[who].techniques if (one.kind, one.foe) == (kind, foe))


def instants(arena: Arena, who: int, besides: Slot | None = None) -> list[Slot]:
    """The Actions that could be spent out of turn. The last of them goes first."""
    return [slot for slot in arena[who].actions if slot.kind == "own" and slot != besides]


def actions_left(arena: Arena, who: int) -> int:
    return len(arena[who].actions) + arena[who].additional


def speed(arena: Arena, who: int) -> int:
    if arena[who].is_prone or arena[who].stuck_in is not None or is_in_grip(arena, who):
        return 0
    return max(0, derived.speed(arena.sheets[who]) - arena[who].stun)


def yards_left(arena: Arena, who: int) -> int:
    return max(0, speed(arena, who) - arena[who].yards_moved)


def shortfall(arena: Arena, who: int, position: int, reach: int) -> int:
    return max(0, abs(arena[who].position - position) - reach)


def require_reach(arena: Arena, deed: Deed, position: int, reach: int, what: str) -> None:
    """A Full-Round Action closes the distance next Round, with all of that Round's Speed."""
    is_next_round = deed.order.is_full_round and deed.timing == "phase"
    yards = (speed if is_next_round else yards_left)(arena, deed.actor)
    if deed.timing != "later" and shortfall(arena, deed.actor, position, reach) > yards:
        raise Refusal(
            "{} is {} away, and you can cover {}. Try `move` or `pass`.",
            *(what, count(abs(arena[deed.actor].position - position), "yard"), yards),
        )


def heading(arena: Arena, who: int, position: int) -> int:
    return 1 if position >= arena[who].position else -1


def walk(arena: Arena, who: int, yards: int) -> None:
    """Forward along the line, or back if the yards are negative. It leaves any cover."""
    if yards:
        standing = arena[who]
        moved = standing.yards_moved + abs(yards)
        arena.set(who, position=standing.position + yards, yards_moved=moved, cover="")


def close_in(arena: Arena, who: int, position: int, reach: int) -> int:
    yards = shortfall(arena, who, position, reach)
    walk(arena, who, yards * heading(arena, who, position))
    return yards


def in_the_fray(arena: Arena, who: int, pool: Pool, skill: int, tools: int = 0) -> Pool:
    """An Action's pool, with assistants and fitting tools, less any stun or grapple."""
    helps = tools + min(skill, len(arena[who].aided_by))
    pool = pool.plus(Term("gear and aid", gear_dice(helps))).against(Term("stun", arena[who].stun))
    holder = holder_of(arena, who)
    grip = None if holder is None else arena[holder].grip
    if grip and pool.attribute.name == "Physical":
        return pool.against(Term("grapple", grip.chosen))
    return pool


def require_dice(arena: Arena, who: int, pool: Pool) -> None:
    if pool.size <= 0 and pool.attribute.name == "Physical" and holder_of(arena, who) is not None:
        raise Refusal("The grapple leaves you no dice for that. Add `essence`, or `pass`.")
