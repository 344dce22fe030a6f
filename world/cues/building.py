"""Checks cues at each building step, follows renames, and records who wrote each."""

from __future__ import annotations

from functools import partial
from hashlib import blake2b
from typing import TYPE_CHECKING, get_args

from msgspec.structs import replace

from world.blueprint.plan import DreamPlan, RoomPlan
from world.core import muting, online, transaction
from world.cue_language import checking, tree
from world.cue_language.mistakes import Mistake
from world.cue_language.parsing import read
from world.cue_language.renaming import renamed
from world.cues import command_words, pauses, running, scripts, timers
from world.dreams import plans
from world.records.models import CueRecord, Fitting, PausedCue
from world.text.message import Notice, Refusal, notice
from world.text.names import name_key

if TYPE_CHECKING:
    from world.dreams.events import Building, Built

_MISTAKES_TOLD = 3


def digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=16).hexdigest()


def mistakes(text: str, plan: DreamPlan, room_key: str) -> list[Mistake]:
    """Why this could not be a cue of that room."""
    cue = read(text)
    clashes = command_words.mistakes(cue) if isinstance(cue, tree.Cue) else []
    return clashes + checking.mistakes(text, plan, room_key)


def _nameable(room: RoomPlan | None) -> set[object]:
    """All in a room that a cue may rely on."""
    if room is None:
        return set()
    kinds = get_args(tree.Kind.__value__)
    names = {(kind, name) for kind in kinds for name in checking.names_in(room, kind)}
    return {*names, *((way.name, bool(way.door), way.dream) for way in room.exits)}


def _with_changes(plan: DreamPlan, changes: dict[str, RoomPlan | None]) -> DreamPlan:
    """As a file would have it: with no exit to a removed room, or to another Dream."""
    rooms = {key: one for key, one in ({r.key: r for r in plan.rooms} | changes).items() if one}
    inward = (
        replace(one, exits=tuple(way for way in one.exits if way.to in rooms and not way.dream))
        for one in rooms.values()
    )
    return replace(plan, rooms=tuple(inward))


def check(event: Building) -> None:
    """A step is refused if it would leave a cue naming something that is gone."""
    dream, changes = event.dream, event.changes
    if not (scripts.of(dream).all or any(one and one.cues for one in changes.values())):
        return
    before = {
        one.key: one for one in plans.read_rooms(plans.rooms_of(dream).filter(key__in=changes))
    }
    written = [
        (key, cue)
        for key, room in changes.items()
        for cue in (room.cues if room else ())
        if key not in before or cue not in before[key].cues
    ]
    is_loss = any(_nameable(room) - _nameable(changes[key]) for key, room in before.items())
    if not (written or is_loss or event.renames):
        return
    standing = plans.read_dream(dream)
    plan = _follow_renames(event, _with_changes(standing, changes))
    rooms = {room.key: room for room in plan.rooms}
    for key, cue in written:
        muting.check(event.builder)
        text = next(one.text for one in rooms[key].cues if one.name == cue.name)
        if found := [one.notice.spans for one in mistakes(text, plan, key)][:_MISTAKES_TOLD]:
            raise Refusal("The cue {} was not kept." + " {}" * len(found), cue.name, *found)
        for doubt in checking.doubts(text, plan, key):
            transaction.before_commit(partial(online.tell, event.builder, _as_news(doubt)))
    checking.check_size(plan)
    # A takedown can break cues. They must then be mended one at a time.
    if (why := _why_broken(plan)) and not _why_broken(standing):
        raise Refusal("That would break a cue, so change the cue first. {}.", why.split(". ")[0])


def _why_broken(plan: DreamPlan) -> str:
    try:
        checking.check_cues(plan)
    except Refusal as refusal:
        return str(refusal).removesuffix(".")
    return ""


def _as_news(doubt: Mistake) -> Notice:
    return notice("{}", doubt.notice.spans)


def _follow_renames(event: Building, plan: DreamPlan) -> DreamPlan:
    """A cue that only follows a rename keeps its author and its approval."""
    after, records = renamed(plan, event.renames), CueRecord.objects.filter(dream=event.dream.id)
    for rename in (one for one in event.renames if one.kind == "cue"):
        here, old, new = (
            records.filter(room__key=rename.room),
            *map(name_key, (rename.old, rename.new)),
        )
        if not here.filter(key=new).exists():
            here.filter(key=old).update(key=new)
    for was, room in zip(plan.rooms, after.rooms, strict=True):
        if was.cues == room.cues:
            continue
        standing = plans.rooms_of(event.dream).filter(key=room.key)
        whole = event.changes.get(room.key) or plans.read_rooms(standing, with_dead_ends=True)[0]
        event.changes[room.key] = replace(whole, cues=room.cues)
        for old_cue, cue in zip(was.cues, room.cues, strict=True):
            same = records.filter(room__key=room.key, key=name_key(cue.name))
            same.filter(digest=digest(old_cue.text)).update(digest=digest(cue.text))
    return after


def record(event: Built) -> None:
    """Whoever takes or undoes a step answers for each text that it changes."""
    dream = event.dream
    scripts.drop(dream)
    fittings = Fitting.objects.filter(dream=dream.id, kind=Fitting.Kind.CUE)
    known = CueRecord.objects.filter(dream=dream.id)
    if event.changes:
        fittings = fittings.filter(room__key__in=event.changes)
        known = known.filter(room__key__in=event.changes)
    acting = transaction.acting
    author_id = acting.puid if acting and event.changes else dream.record.owner_id
    records, new = {(one.room_id, one.key): one for one in known}, []
    for room_id, key, text in fittings.values_list("room", "key", "text"):
        fresh = {"digest": digest(text), "author_id": author_id}
        if (old := records.pop((room_id, key), None)) is None:
            new.append(CueRecord(dream_id=dream.id, room_id=room_id, key=key, **fresh))
        elif old.digest != fresh["digest"]:
            old.change(**fresh, approved_in=None, is_off=old.is_off and not old.failure, failure="")
    CueRecord.objects.bulk_create(new)
    if gone := [one.pk for one in records.values()]:
        pauses.drop(running.ASKING, PausedCue.objects.filter(cue__in=gone))
        # One that was taken down stays so, if an undo brings it back.
        CueRecord.objects.filter(pk__in=gone, is_taken_down=False).delete()
    timers.watch_all_in(dream)
