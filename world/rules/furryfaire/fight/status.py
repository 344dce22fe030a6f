"""Draws `fight`: the Round's timeline, and where everyone stands."""

from collections.abc import Iterator

from world.rules.furryfaire import derived, health
from world.rules.furryfaire.fight import deeds, rounds, stance
from world.rules.furryfaire.fight.arena import Arena
from world.rules.furryfaire.fight.state import Slot
from world.text.message import Block, Heading, Paragraph, paragraph, table
from world.text.wording import count, series


def conditions(arena: Arena, who: int) -> Iterator[str]:
    standing, sheet = arena[who], arena.sheets[who]
    yield health.condition(sheet).words
    if sheet.body.rounds_left is not None and not standing.is_out:
        yield f"{count(sheet.body.rounds_left, 'more Round')} to live"
    if arena.is_shielded(who):
        yield "away"
    if not arena.is_able(who):
        yield from ["out of the fight"] * standing.is_out
        return
    holder = stance.holder_of(arena, who)
    flags = {
        "prone": standing.is_prone,
        f"stunned -{standing.stun}": standing.stun,
        "helpless": stance.is_helpless(arena, who),
        "defending": standing.is_defending,
        f"defending {series(standing.guarding)}": standing.guarding,
        "relenting": standing.relents_to,
        f"{standing.cover} cover": standing.cover,
        "weapon stuck": standing.stuck_weapon,
        f"aided by {len(standing.aided_by)}": standing.aided_by,
    }
    yield from (words for words, is_so in flags.items() if is_so)
    others = (
        ("held by", holder),
        ("holding", standing.grip.victim if standing.grip else None),
        ("has feinted", standing.feinted),
        *((f"{one.kind} +{one.successes} on", one.foe) for one in standing.techniques),
    )
    for words, other in others:
        if other is not None and other in arena.standings:
            yield f"{words} {arena.name(other)}"
    if standing.pending:
        yield f"readying {deeds.described(arena, standing.pending.order)}"


def timeline(arena: Arena) -> list[tuple[str, list[str]]]:
    entries: list[tuple[int, Slot, str]] = []
    for who in arena.able():
        standing = arena[who]
        if standing.turn_at and standing.pending:
            entries.append((who, standing.turn_at, " (Full-Round Action)"))
        for slot in standing.actions:
            entries.append((who, slot, "" if slot.kind == "own" else f" ({slot.kind})"))
    entries.sort(key=lambda entry: rounds.place_in_line(arena, entry[0], entry[1]))
    phases: dict[int, list[str]] = {}
    for who, slot, note in entries:
        phases.setdefault(slot.phase, []).append(arena.name(who) + note)
    return [
        (f"Phase {phase}" if phase else "Round's end", names) for phase, names in phases.items()
    ]


def status(arena: Arena, viewer: int | None, *, screen_reader: bool) -> list[Block]:
    fight = arena.fight
    viewer = viewer if viewer in arena.standings else None
    origin = next(iter(arena.standings), None) if viewer is None else viewer
    if origin is None:
        return [Heading("The fight is over")]
    whence = "you" if viewer is not None else arena.name(origin)
    blocks: list[Block] = [Heading(f"Round {fight.round}, Phase {fight.phase}")]
    rows = [
        (
            *(arena.name(who), arena.fighters[who].side, stance.actions_left(arena, who)),
            *(derived.essence(arena.sheets[who]), arena.gap(origin, who)),
            ", ".join(conditions(arena, who)),
        )
        for who in arena.standings
    ]
    phases = [(label, ", then ".join(names)) for label, names in timeline(arena)]
    if screen_reader:
        blocks += (paragraph("{}: {}.", *entry) for entry in phases)
        blocks += (
            paragraph(
                "{}, side {}: {} left, {} Essence, {} from {}; {}.",
                *(name, side, count(actions, "Action"), essence, count(yards, "yard"), whence, how),
            )
            for name, side, actions, essence, yards, how in rows
        )
    else:
        blocks += [table(phases), Paragraph()] if phases else []
        blocks.append(table(rows, ("Fighter", "Side", "Actions", "Essence", "Yards", "Condition")))
        blocks.append(paragraph("Yards are from {}.", whence))
    for one in fight.lying:
        gap = count(abs(one.position - arena[origin].position), "yard")
        blocks.append(paragraph("On the ground, {} from {}: {}.", gap, whence, one.item.label))
    if viewer is not None:
        blocks.append(_own_line(arena, viewer))
    if fight.waiting and fight.waiting.fighter in arena.standings and not arena.is_over:
        why = " to say whether they defend" * fight.waiting.is_question
        blocks.append(paragraph("Waiting on {}{}.", arena.name(fight.waiting.fighter), why))
    return blocks


def _own_line(arena: Arena, who: int) -> Paragraph:
    sheet, standing = arena.sheets[who], arena[who]
    declared = f" Declared: {deeds.described(arena, standing.order)}." if standing.order else ""
    return paragraph(
        "You have {} of {} Health, and {} to move. Active Defence: {}.{}",
        *(derived.health(sheet), derived.max_health(sheet)),
        *(count(stance.yards_left(arena, who), "yard"), standing.answer, declared),
    )
