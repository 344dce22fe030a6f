"""Builds the Fight panel for a client: what `fight` shows, and the moves that are open."""

from collections.abc import Iterator

from world.rules.furre import health
from world.rules.furre.book import combat_tables as rules
from world.rules.furre.fight import attack_rolls, descriptions, orders, prompts, status
from world.rules.furre.fight.bout import Bout
from world.text import events
from world.text.events import Beat, Move
from world.text.message import Refusal
from world.text.wording import opening

# Each is tried on the nearest foe only.
_MANEUVERS = (rules.TRIP, rules.DISARM, rules.GRAPPLE, rules.AVOID_ARMOR, rules.TWO_WEAPONS)


def board(bout: Bout, viewer: int | None) -> events.Fight:
    fight, order = bout.fight, status.in_order(bout)
    awaited = None if bout.is_over else prompts.awaited(bout)
    to_come = [fight.turn.fighter] if fight.turn else []
    to_come += [slot.fighter for slot in fight.upcoming]
    is_to_order = viewer is not None and viewer == awaited and not fight.questions
    return events.Fight(
        is_on=True,
        title=f"Round {fight.round}",
        layout="grid",
        fighters=tuple(_fighter(bout, one, viewer, awaited) for one in order),
        ground=tuple(
            events.Lying(it.item.label, it.square[0], -it.square[1]) for it in fight.ground
        ),
        timeline=tuple(
            Beat(
                "Now" if fight.turn and not place else "Then" if place else "First",
                (bout.name(one),),
            )
            for place, one in enumerate(filter(bout.is_present, to_come))
        ),
        is_your_move=viewer is not None and viewer == awaited,
        actions=tuple(_moves(bout, viewer)) if viewer is not None and is_to_order else (),
    )


def _fighter(bout: Bout, one: int, viewer: int | None, awaited: int | None) -> events.Fighter:
    stance, condition = bout.stances[one], health.condition(bout.sheets[one])
    notes = descriptions.plights(bout, one)
    if not stance.is_out:
        notes += (*status.holding(bout, one), *status.progress(bout, one, viewer))
    return events.Fighter(
        bout.name(one),
        bout.fighters[one].side,
        x=stance.square[0],
        y=-stance.square[1],
        condition=condition.words,
        notes=tuple(notes),
        gauges=condition.gauges if one == viewer else (),
        is_you=one == viewer,
        is_down=not bout.is_awake(one),
        is_awaited=one == awaited,
    )


def _ideas(bout: Bout, actor: int) -> Iterator[tuple[str, str]]:
    """Each a command, and a label if the command is not a good one. Some may not be legal."""
    foes = [
        bout.name(one) for one in sorted(bout.foes(actor), key=lambda f: bout.distance(actor, f))
    ]
    yield from ((f"attack {name}", "") for name in foes)
    yield from ((command, "") for command in prompts.candidates(bout, actor))
    for name in foes[:1]:
        for maneuver in _MANEUVERS:
            yield f"attack {name} {maneuver.name.lower()}", f"{maneuver.name}: {name}"
    yield from ((f"move toward {name}", "") for name in foes[:1])
    if bout.sheets[actor].body.wounds:
        yield "drink potion", "Drink a potion"
    yield "hold", "Hold your Turn"
    yield "pass", ""


def _moves(bout: Bout, actor: int) -> Iterator[Move]:
    for command, label in dict(_ideas(bout, actor)).items():
        verb, _, words = command.partition(" ")
        try:
            _, rehearsal = orders.rehearsed(bout, actor, verb, words)
        except Refusal:
            continue
        if verb != "attack":
            yield Move(label or opening(command), command, "move" if verb == "move" else "other")
            continue
        group: events.MoveGroup = "maneuver" if label else "attack"
        chances = [attack_rolls.chance_to_work(bout, aim) for aim in dict.fromkeys(rehearsal.aims)]
        if chances:
            odds = ", then ".join(f"{chance}%" for chance in chances)
            yield Move(label or opening(command), command, group, chances[0] / 100, odds)
        elif not label:
            yield Move(opening(command), command, group, None, "too far to strike this Turn")
