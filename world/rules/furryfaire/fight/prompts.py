"""Finds whom the fight is waiting on, and tells them what they can type."""

from world.rules.fighting import Wait
from world.rules.furryfaire import derived
from world.rules.furryfaire.fight import deeds, defending, npc_tactics, stance
from world.rules.furryfaire.fight.arena import Arena
from world.text.message import Span, fill
from world.text.wording import count

_HELD_UP = fill("The fight is held up. Wait for anyone who is away, or `pass` to go on.")


def is_stale(arena: Arena) -> bool:
    """Whether the table has changed under the stored wait, so that the fight must catch up."""
    waiting = arena.fight.waiting
    if waiting is None or not arena.is_able(waiting.fighter):
        return True
    if arena.standings.keys() != arena.fight.standings.keys():
        return True
    if not waiting.is_question:
        return not arena[waiting.fighter].actions
    deed = arena.fight.agenda[0]
    if deeds.objection(arena, deed) or waiting.fighter not in defending.targets_of(arena, deed):
        return True
    return bool(defending.obstacle(arena, waiting.fighter, defending.trait_against(arena, deed)))


def awaited(arena: Arena) -> int | None:
    if arena.is_over:
        return None
    waiting = arena.fight.waiting
    return arena.able()[0] if waiting is None or is_stale(arena) else waiting.fighter


def waits(arena: Arena) -> list[Wait]:
    waiting, serial = arena.fight.waiting, arena.fight.serial
    if arena.is_over:
        return []
    if waiting is None or is_stale(arena):
        return [Wait(arena.able()[0], _HELD_UP, serial=serial)]
    who = waiting.fighter
    if waiting.is_question:
        return [Wait(who, (), defending.question(arena, arena.fight.agenda[0], who), serial)]
    return [Wait(who, _prompt(arena, who), serial=serial)]


def _choices(arena: Arena, who: int) -> list[str]:
    verb, words = npc_tactics.choose(arena, who)
    choices = [f"{verb} {words}".strip()]
    if arena[who].grip:
        choices += ["release", "squeeze" + " off" * (verb == "pass")]
    elif verb != "attack":
        names = [arena.name(foe) for foe in arena.foes(who)[:1]]
        choices += [f"attack {n}" for n in names if npc_tactics.is_legal(arena, who, "attack", n)]
    if verb == "pass" and npc_tactics.is_legal(arena, who, "escape", "essence"):
        choices.insert(0, "escape essence")
    if npc_tactics.is_legal(arena, who, "hold", "") and not stance.is_in_grip(arena, who):
        choices.append("hold")
    return [*dict.fromkeys(choice for choice in choices if choice != "pass"), "pass"]


def _prompt(arena: Arena, who: int) -> tuple[Span, ...]:
    sheet, slot = arena.sheets[who], arena[who].actions[0]
    when = {"own": f"Phase {slot.phase}", "held": "held Action", "additional": "Additional Action"}
    *others, last = _choices(arena, who)
    listed = tuple(span for choice in others for span in fill("`{}`, ", choice))
    options = fill("{} or `{}`", listed[:-1], last) if others else fill("`{}`", last)
    hint = fill(" More in `rules actions`.") if arena.fight.round == 1 else ()
    return fill(
        "Your move ({}; {}, Health {}, Essence {}): {}.{}",
        *(when[slot.kind], count(stance.actions_left(arena, who), "Action")),
        *(derived.health(sheet), derived.essence(sheet), options, hint),
    )
