"""Lets builders and GMs place, describe, rename, hide, move and remove NPCs.

What a builder does is a building step. A GM who cannot build there changes only the play.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from world.blueprint.plan import NpcPlan, Rename, RoomPlan
from world.core import audit_log, lookup, muting, online, rights
from world.core.actors import Actor
from world.dreams import build_steps, building, looking, plans
from world.npcs import acting, planned
from world.records.models import Group, Npc
from world.scenes import replaced_texts
from world.sheets import gm_sheets, npc_sheets
from world.text.message import Refusal, notice
from world.text.names import NAME_LIMIT, name_key, title
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Room

_SEVERAL = re.compile(r"([0-9]{1,4})\s+(.+)", re.DOTALL)


def _builds(actor: Actor) -> bool:
    return rights.builds(actor.character, actor.room.dream)


def is_gm(actor: Actor) -> bool:
    """A slow scene that has no Group has its host instead."""
    role = rights.is_gm_in if actor.group else rights.hosts
    return role(actor.character, actor.room.dream)


def is_in_charge(actor: Actor) -> bool:
    return is_gm(actor) or _builds(actor)


def check_in_charge(actor: Actor) -> None:
    if not is_in_charge(actor):
        raise Refusal(
            "Only this Dream's builders and GMs run its NPCs. "
            "`dream new NAME` makes a Dream of your own."
        )


def find(actor: Actor, name: str) -> Npc:
    check_in_charge(actor)
    if npc := looking.npc_called(actor.room, name, hidden_too=True):
        return npc
    raise Refusal('There is no NPC called "{}" here. See `npc`.', name[:NAME_LIMIT])


def find_own(actor: Actor, name: str) -> Npc:
    """One that they may change."""
    npc = find(actor, name)
    if npc.is_sparring_partner:
        raise Refusal("{} belongs to the place, and is there for everyone's practice.", npc.name)
    if not (npc.home_id or is_gm(actor)):
        raise Refusal("A GM brought {} in, so only a GM may do that.", npc.name)
    return npc


def _is_step(actor: Actor, npc: Npc) -> bool:
    return npc.home_id is not None and _builds(actor)


def _record(gm: Actor, deed: str, *, is_secret: bool = False) -> None:
    """Everyone there can read the record, so it holds nothing of a hidden NPC."""
    if is_secret:
        gm.tell(notice("You {}.", deed))
        return
    audit_log.note_in(gm.room, gm.character, deed)
    online.tell_in(gm.room, notice("{}, as {}, {}.", gm.name, "GM" if gm.group else "host", deed))


def _tell_others(builder: Actor, deed: str) -> None:
    audit_log.note_in(builder.room, builder.character, deed)
    others = [one for one in builder.room.characters if not one.ignores(builder.id)]
    others.remove(builder.character)
    online.tell_in(builder.room, notice("{} {}.", builder.name, deed), only=others)


def place(room: Room, group: Group, name: str, ready_made: str, **settings: object) -> Npc:
    sheet = npc_sheets.ready_made(group, ready_made).sheet
    stored = npc_sheets.stored(group, sheet)
    return Npc.objects.create(room_id=room.id, name=name, **stored, **settings)


def _names(room: Room, typed: str) -> list[str]:
    """`4 Bandit` is Bandit 1 to Bandit 4, or the next numbers that are free."""
    if not (several := _SEVERAL.fullmatch(typed.strip())):
        return [title(typed, "an NPC")]
    wanted, name = int(several[1]), title(several[2], "an NPC")
    if not wanted:
        raise Refusal("Bring in one or more: `npc new 4 Bandit`.")
    taken = set(map(name_key, _neighbours(room)))
    numbered = (f"{name} {number}" for number in range(1, wanted + len(taken) + 1))
    return [one for one in numbered if name_key(one) not in taken][:wanted]


def _neighbours(room: Room, but_for: Npc | None = None) -> list[str]:
    """The names of those who are here, and of those whom a reset would bring back."""
    npcs = [*looking.npcs_in(room, hidden_too=True), *Npc.objects.filter(home_id=room.id)]
    return [one.name for one in npcs if one != but_for]


def bring_in(gm: Actor, typed_name: str, ready_made: str) -> None:
    """Under rules, a GM's NPC has a sheet even if they name none."""
    check_in_charge(gm)
    muting.check(gm.character)
    room, group, names = gm.room, gm.group, _names(gm.room, typed_name)
    neighbours = _neighbours(room)
    acting.check_space(len(set(neighbours)) + len(names))
    sheet = None
    if ready_made or (is_gm(gm) and npc_sheets.has_rules(group)):
        sheet = npc_sheets.ready_made(_group_with_rules(gm), ready_made)
    called = f"the NPC{'s' * (len(names) > 1)} {series(names)}"
    if _builds(gm):
        here = plans.read_room(room)
        new = (NpcPlan(name, sheet=sheet.name if sheet else "") for name in names)
        build_steps.take(
            gm.character, f"add {called}", {here.key: replace(here, npcs=(*here.npcs, *new))}
        )
        made = Npc.objects.filter(home_id=room.id, name__in=names)
        made.update(
            author_id=gm.id, **npc_sheets.stored(group, sheet.sheet) if group and sheet else {}
        )
        _tell_others(gm, f"brought in {called}")
        return
    planned.check_count(room.dream, len(names))
    stored: dict[str, Any] = {"group": group, "rules": group.terms.rules} if group else {}
    if group and sheet:
        stored = npc_sheets.stored(group, sheet.sheet)
    for name in names:
        planned.check_name(name, neighbours)
        built = {"name": name, "sheet": sheet.name if sheet else ""}
        Npc.objects.create(room_id=room.id, name=name, built=built, author_id=gm.id, **stored)
    _record(gm, f"brought in {called}")


def _group_with_rules(gm: Actor) -> Group:
    if not npc_sheets.has_rules(gm.group):
        raise Refusal(
            "There are no rules here, so an NPC has no sheet. "
            "Use `npc new NAME`, and then `npc desc NAME=TEXT`."
        )
    return gm_sheets.group_run_by(gm)


def _without(npc: Npc) -> RoomPlan:
    assert npc.home_id
    home = plans.read_room(lookup.room(npc.home_id))
    return replace(home, npcs=tuple(one for one in home.npcs if one.name != npc.name))


def _rebuild(builder: Actor, npc: Npc, label: str, **fields: Any) -> None:
    if not _builds(builder):
        raise Refusal("{} is built into this Dream, so only its builders may do that.", npc.name)
    assert npc.home_id
    home = plans.read_room(lookup.room(npc.home_id))
    npcs = tuple(replace(one, **fields) if one.name == npc.name else one for one in home.npcs)
    renames = [Rename("npc", home.key, npc.name, fields["name"])] if "name" in fields else []
    build_steps.take(
        builder.character, label, {home.key: replace(home, npcs=npcs)}, renames=renames
    )
    npc.refresh_from_db()


def describe(author: Actor, name: str, text: str) -> None:
    npc = find_own(author, name)
    muting.check(author.character)
    if npc.home_id:
        _rebuild(author, npc, f"describe the NPC {npc.name}", description=text)
    else:
        replaced_texts.keep(author.character, "NPC's description", npc.description, text)
        author.tell(notice("You describe the NPC {}.", npc.name))
    npc.change(description=text, author_id=author.id)


def rename(author: Actor, name: str, typed: str) -> None:
    npc, new_name = find_own(author, name), title(typed, "an NPC")
    muting.check(author.character)
    planned.check_name(new_name, _neighbours(author.room, but_for=npc))
    if npc.home_id:
        _rebuild(author, npc, f"rename the NPC {npc.name} to {new_name}", name=new_name)
    else:
        _record(author, f"renamed the NPC {npc.name} to {new_name}", is_secret=npc.is_hidden)
    npc.change(name=new_name, author_id=author.id)


def hide(actor: Actor, name: str, *, is_hidden: bool) -> None:
    npc = find_own(actor, name)
    deed = f"{'hide' if is_hidden else 'reveal'} the NPC {npc.name}"
    if _is_step(actor, npc) and planned.plan_of(npc).hidden != is_hidden:
        _rebuild(actor, npc, deed, hidden=is_hidden)
    else:
        actor.tell(notice("You {}.", deed))
    acting.put(npc, actor.room.id, is_hidden=is_hidden)


def give_sheet(gm: Actor, name: str, ready_made: str) -> None:
    """A fresh one, so it also mends and restocks it."""
    npc, group = find_own(gm, name), _group_with_rules(gm)
    planned.check_not_fighting(npc)
    made = npc_sheets.ready_made(group, ready_made)
    deed = f"give the NPC {npc.name} the sheet {made.name}"
    if _is_step(gm, npc):
        _rebuild(gm, npc, deed, sheet=made.name)
    else:
        gm.tell(notice("You {}.", deed))
    npc_sheets.save(npc, group, made.sheet)


def move(actor: Actor, name: str, room_name: str) -> None:
    npc, dream = find_own(actor, name), actor.room.dream
    room = building.find_room(actor.character, room_name) if _builds(actor) else None
    if room is None:
        raise Refusal("Only a builder of {} may send an NPC to another room.", dream.name)
    if room.id != npc.room_id:
        neighbours = _neighbours(room, but_for=npc)
        acting.check_space(len(set(neighbours)) + 1)
        planned.check_name(npc.name, neighbours)
    deed = f"move the NPC {npc.name} to {room.name}"
    if npc.home_id and npc.home_id != room.id:
        old, new = _without(npc), plans.read_room(room)
        new = replace(new, npcs=(*new.npcs, planned.plan_of(npc)))
        build_steps.take(actor.character, deed, {old.key: old, new.key: new})
    else:
        actor.tell(notice("You {}.", deed))
        acting.put(npc, room.id, is_hidden=npc.is_hidden)


def remove(gm: Actor, name: str) -> None:
    """A built one that a GM takes away is back after a reset."""
    npc = find_own(gm, name)
    deed = f"took away the NPC {npc.name}"
    if not _is_step(gm, npc):
        is_secret = npc.is_hidden
        acting.put(npc, None)
        _record(gm, deed, is_secret=is_secret)
        return
    home = _without(npc)
    build_steps.take(gm.character, f"remove the NPC {npc.name}", {home.key: home})
    if not npc.is_hidden:
        _tell_others(gm, deed)
