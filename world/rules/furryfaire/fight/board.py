"""Builds the Fight panel for a client: what `fight` shows, and the moves that are open."""

from collections.abc import Iterator

from world.rules.furryfaire import derived, health
from world.rules.furryfaire.fight import (
    attack_pools,
    commands,
    deeds,
    npc_tactics,
    odds,
    prompts,
    stance,
    status,
)
from world.rules.furryfaire.fight.arena import Arena
from world.text import events
from world.text.events import Beat, Move
from world.text.message import Refusal
from world.text.wording import count, opening

# Each is tried on the nearest foe only.
_MANEUVERS = ("aim", "charge", "disarm", "feint", "grapple", "impale", "stun", "throw", "double")


def board(arena: Arena, viewer: int | None) -> events.Fight:
    fight, awaited = arena.fight, prompts.awaited(arena)
    return events.Fight(
        is_on=True,
        title=f"Round {fight.round}, Phase {fight.phase}",
        layout="line",
        fighters=tuple(_fighter(arena, who, viewer, awaited) for who in arena.standings),
        ground=tuple(events.Lying(one.item.label, one.position, 0) for one in fight.lying),
        timeline=tuple(Beat(label, tuple(names)) for label, names in status.timeline(arena)),
        is_your_move=viewer is not None and viewer == awaited,
        actions=() if viewer is None else tuple(_moves(arena, viewer)),
    )


def _fighter(arena: Arena, who: int, viewer: int | None, awaited: int | None) -> events.Fighter:
    sheet = arena.sheets[who]
    words, *notes = status.conditions(arena, who)
    if arena.is_able(who):
        notes.insert(0, f"{count(stance.actions_left(arena, who), 'Action')} left")
    if who != viewer:
        # `fight` shows how much another has, but not how much they could have.
        notes.append(f"{derived.essence(sheet)} Essence")
    return events.Fighter(
        arena.name(who),
        arena.fighters[who].side,
        x=arena[who].position,
        y=0,
        condition=words,
        notes=tuple(notes),
        gauges=health.condition(sheet).gauges if who == viewer else (),
        is_you=who == viewer,
        is_down=not arena.is_able(who),
        is_awaited=who == awaited,
    )


def _ideas(arena: Arena, actor: int) -> Iterator[tuple[str, str]]:
    """Each a command, and a label if the command is not a good one. Some may not be legal."""
    nearest_first = sorted(arena.foes(actor), key=lambda foe: arena.gap(actor, foe))
    foes = [arena.name(foe) for foe in nearest_first]
    yield from ((f"attack {name}", "") for name in foes)
    told = commands.awaiting_word(arena, actor)
    for place, (_, ready) in enumerate(told, 1):
        label = f"Use the held Action: {deeds.described(arena, ready.order)}"
        yield "spring" + f" {place}" * (len(told) > 1), label
    if not commands.is_their_move(arena, actor):
        return
    yield from ((f"{verb} {words}".strip(), "") for verb, words in npc_tactics.ideas(arena, actor))
    for name in foes[:1]:
        for power in derived.powers(arena.sheets[actor]):
            yield f"attack {name} with {power.name}", f"{power.name}: {name}"
        yield from ((f"attack {name} {one}", f"{opening(one)}: {name}") for one in _MANEUVERS)
        yield f"move {name}", f"Move toward {name}"
        yield f"move away {name}", f"Move away from {name}"
    for who in arena.standings:
        if not arena.is_foe(actor, who) and health.is_dying(arena.sheets[who]):
            yield f"heal {arena.name(who)}", ""
    yield from (("release", ""), ("defend", "Active Defence"), ("hold", "Hold this Action"))
    yield "pass", ""


def _moves(arena: Arena, actor: int) -> Iterator[Move]:
    if arena.is_over:
        return
    if prompts.is_stale(arena):
        yield Move("Go on", "pass", "other")
        return
    for command, label in dict(_ideas(arena, actor)).items():
        verb, _, words = command.partition(" ")
        try:
            commands.obey(tried := arena.copy(), actor, verb, words)
        except Refusal:
            continue
        if verb != "attack":
            yield Move(label or opening(command), command, "move" if verb == "move" else "other")
            continue
        if commands.is_their_move(arena, actor):
            struck = attack_pools.blows_for(arena, tried.fight.agenda[0])
        else:
            struck = attack_pools.blows_for(*odds.prospect(arena.fight, arena.table, actor, words))
        aimed_at = (blow for blow in struck if blow.target == struck[0].target)
        chances = [attack_pools.chance_to_work(arena, blow) for blow in aimed_at]
        in_words = ", then ".join(map(odds.percent, chances))
        group: events.MoveGroup = "maneuver" if label else "attack"
        yield Move(label or opening(command), command, group, float(chances[0]), in_words)
