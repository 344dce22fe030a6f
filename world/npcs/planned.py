"""Keeps a Dream's NPCs as its plan has them, whatever changed the plan, and checks each change."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

import msgspec

from world.blueprint.plan import NPCS_PER_DREAM, NpcPlan
from world.core import lookup, muting, rights
from world.dreams import looking, plans
from world.dreams.events import Building, Built
from world.fights import bouts
from world.npcs import acting
from world.records.filters import unset
from world.records.models import Fitting, Npc
from world.sheets import npc_sheets
from world.text.message import Refusal
from world.text.names import character_name, likenesses, name_key

if TYPE_CHECKING:
    from world.core.protocols import Dream

# A plan, with the id of the room that has it.
type _Placed = tuple[int, NpcPlan]


def plan_of(npc: Npc) -> NpcPlan:
    return msgspec.convert(npc.built, NpcPlan)


def check_name(name: str, neighbours: Iterable[str]) -> None:
    """As a character's is, but that it may have full stops, as Mrs. Danvers does."""
    lookup.roster().check_free(character_name(name.replace(".", "")))
    if any(likenesses(name) & likenesses(other) for other in neighbours):
        raise Refusal("There is an NPC called {} here already.", name)


def _homed_in(dream: Dream, keys: Iterable[str]) -> list[Npc]:
    return list(acting.built_in(dream).filter(home__key__in=list(keys)))


def _match(npcs: list[Npc], wanted: list[_Placed]) -> Iterator[tuple[Npc | None, _Placed | None]]:
    """Pairs each NPC with its new plan, so that one that is moved or renamed keeps its wounds."""
    likenings: list[Callable[[int | None, NpcPlan], object]] = [
        lambda home, plan: (home, name_key(plan.name)),
        lambda home, plan: name_key(plan.name),
        lambda home, plan: (home, plan.description, plan.sheet),
    ]
    for liken in likenings:
        waiting: dict[object, list[Npc]] = {}
        for npc in npcs:
            waiting.setdefault(liken(npc.home_id, plan_of(npc)), []).append(npc)
        unmatched = []
        for placed in wanted:
            if alike := waiting.get(liken(*placed)):
                yield alike.pop(0), placed
            else:
                unmatched.append(placed)
        npcs, wanted = [npc for alike in waiting.values() for npc in alike], unmatched
    yield from ((npc, None) for npc in npcs)
    yield from ((None, placed) for placed in wanted)


def check(step: Building) -> None:
    dream, rooms = step.dream, [plan for plan in step.changes.values() if plan and plan.npcs]
    if not rooms:
        return
    ids, had = plans.room_ids(dream), _homed_in(dream, step.changes)
    # A room that the step makes has no id yet.
    by_id = {ids.get(room.key, -number): room for number, room in enumerate(rooms, 1)}
    wanted = [(pk, plan) for pk, room in by_id.items() for plan in room.npcs]
    if len(wanted) > len(had):
        check_count(dream, len(wanted) - len(had))
    for npc, placed in _match(had, wanted):
        if placed is None:
            continue
        (home, plan), old = placed, plan_of(npc) if npc else NpcPlan("")
        if (plan.name, plan.description) != (old.name, old.description):
            muting.check(step.builder)
        if npc is None or (npc.home_id, old.name) != (home, plan.name):
            here = looking.npcs_in(lookup.room(home), hidden_too=True) if home > 0 else []
            others = [one.name for one in by_id[home].npcs if one is not plan]
            check_name(plan.name, others + [one.name for one in here if one not in had])
        if npc is None or npc.home_id != home:
            acting.check_space(len(by_id[home].npcs) + sum(not one.home_id for one in here))
        if plan.sheet != old.sheet:
            _check_sheet(step, npc, plan)


def check_count(dream: Dream, more: int) -> None:
    brought = Npc.objects.filter(unset("home"), room__dream=dream.id).count()
    if acting.built_in(dream).count() + brought + more > NPCS_PER_DREAM:
        raise Refusal("A Dream holds at most {} NPCs.", NPCS_PER_DREAM)


def _check_sheet(step: Building, npc: Npc | None, plan: NpcPlan) -> None:
    group = step.dream.group
    if group is None or not npc_sheets.has_rules(group):
        return
    if not rights.is_gm_in(step.builder, step.dream):
        raise Refusal("Only a GM of {} may give an NPC a sheet, or change it.", group.name)
    if npc:
        check_not_fighting(npc)
    if plan.sheet:
        npc_sheets.ready_made(group, plan.sheet)


def check_not_fighting(npc: Npc) -> None:
    if bouts.bout_with(npc):
        raise Refusal("Not while {} is in a fight. See `help fight`.", npc.name)


def follow(built: Built) -> None:
    dream = built.dream
    fittings = Fitting.objects.filter(dream_id=dream.id, kind=Fitting.Kind.NPC)
    had = acting.built_in(dream)
    if built.changes:
        fittings = fittings.filter(room__key__in=list(built.changes))
        had = had.filter(home__key__in=list(built.changes))
    elif fittings.count() > NPCS_PER_DREAM:
        raise Refusal("A Dream holds at most {} NPCs.", NPCS_PER_DREAM)
    rows = fittings.values_list("room", "name", "text", "is_hidden", "sheet")
    wanted = [
        (home, NpcPlan(name, text, hidden, sheet)) for home, name, text, hidden, sheet in rows
    ]
    new = []
    for npc, placed in _match(list(had), wanted):
        if npc and placed:
            _alter(npc, *placed)
        elif npc:
            acting.put(npc, None)
            npc.change(home=None, built=None, description="")
        elif placed:
            new.append(_made(*placed))
    Npc.objects.bulk_create(new)
    if None in built.changes.values():
        for npc in acting.built_in(dream).filter(room__is_removed=True):
            acting.put(npc, npc.home_id, is_hidden=npc.is_hidden)


def _made(home: int, plan: NpcPlan) -> Npc:
    return Npc(
        room_id=home,
        home_id=home,
        built=msgspec.to_builtins(plan),
        name=plan.name,
        description=plan.description,
        is_hidden=plan.hidden,
    )


def _alter(npc: Npc, home: int, plan: NpcPlan) -> None:
    """What the step left alone stays as play has it."""
    old = plan_of(npc)
    if (npc.home_id, old) == (home, plan):
        return
    if home != npc.home_id or plan.hidden != old.hidden:
        acting.put(npc, home, is_hidden=plan.hidden)
    if plan.sheet != old.sheet:
        _renew(npc)
    if (plan.name, plan.description) != (old.name, old.description):
        npc.change(name=plan.name, description=plan.description, author=None)
    npc.change(home_id=home, built=msgspec.to_builtins(plan))


def _renew(npc: Npc) -> None:
    if bout := bouts.bout_with(npc):
        bout.leave(-npc.pk, "flee")
    npc.change(data=None)


def reset(dream: Dream) -> None:
    """Each goes home, unhurt. Those that a GM brought in are the GM's to take away."""
    for npc in acting.built_in(dream):
        if npc.data is not None:
            _renew(npc)
        acting.put(npc, npc.home_id, is_hidden=plan_of(npc).hidden)
