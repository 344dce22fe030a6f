"""Decides whether someone may enter a room. Every way in asks `bar_to`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, LiteralString

import msgspec
from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from world.blueprint.plan import group_and_ranks, rank_lock
from world.core import lookup, membership, rights
from world.dreams import ways as in_play
from world.records.filters import NOT_DELETED
from world.records.models import DreamRecord, Exit, Group, Membership, Standing
from world.text.message import Notice, Value, notice
from world.text.names import name_key

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream, Room

_WELCOME = (Standing.Role.GUEST, Standing.Role.SHARER)
# The states in which an exit lets nobody by.
SHUT = ("closed", "locked")


@dataclass(frozen=True)
class Bar:
    """Why someone is kept out, and whether waiting or accepting a Charter would let them in."""

    why: Notice
    can_wait: bool = False
    charter_of: Group | None = None


def _bar(template: LiteralString, *values: Value) -> Bar:
    return Bar(notice(template, *values, tone="refusal"))


def known(character: Character) -> QuerySet[DreamRecord]:
    """Those whose existence the character may learn of. Any other is as if it were not there."""
    invited = character.record.standings.filter(role__in=_WELCOME).values("dream_id")
    theirs = Q(owner_id=character.id)
    if character.player.has_staff_rights:
        theirs |= Q(owner=None, is_stage=False)
    is_known = theirs | Q(Q(is_open=True) | Q(pk__in=invited), is_taken_down=False)
    is_in_sight = Q(group=None) | membership.is_visible(character, "group__")
    found = DreamRecord.objects.filter(is_known, is_in_sight, NOT_DELETED, is_retired=False)
    return found.select_related("owner", "group").order_by("key")


def known_dreams(character: Character, **narrowing: object) -> list[DreamRecord]:
    return list(known(character).filter(**narrowing))


def may_know_of(character: Character, dream: Dream) -> bool:
    record = dream.record
    if record.is_open and not (record.is_taken_down or record.deleted_at):
        group = dream.group
        return group is None or (not record.is_retired and membership.can_see(character, group))
    return bool(known_dreams(character, pk=dream.id))


def bar_to_staying(character: Character, dream: Dream) -> Bar | None:
    """What would put out someone who is already inside."""
    record, group = dream.record, dream.group
    is_hidden = group is not None and not membership.can_see(character, group)
    if record.deleted_at or is_hidden:
        return _bar("That Dream is not open to you.")
    if record.is_retired:
        return _bar("{} is no longer part of this game. See `dreams`.", dream.name)
    if record.is_taken_down and not rights.owns(character, dream):
        return _bar("Staff have taken that Dream down.")
    if rights.role_in(character, dream) == Standing.Role.BANNED:
        return _bar("You are banned from that Dream.")
    if group is None:
        return None
    if why := membership.why_not_admitted(character, group):
        return Bar(why)
    if not membership.has_accepted(character, group):
        return Bar(
            notice("{} plays by the Charter of {}.", dream.name, group.name), charter_of=group
        )
    return None


def bar_to(
    character: Character, room: Room, way: Exit | None = None, *, is_summoned: bool = False
) -> Bar | None:
    """A locked door stops a summons, but not someone who logs in behind it."""
    dream = room.dream
    if room.slow:
        is_cast = character.id in room.slow.player_ids
        return (
            bar_to_staying(character, dream) if is_cast else _bar("That scene is not open to you.")
        )
    # Closing a Dream stops people coming in, not moving about in it.
    is_inside = character.is_in_world and character.room.dream == dream
    if dream.record.is_retired:
        return bar_to_staying(character, dream)
    if room.record.is_removed or not (is_inside or may_know_of(character, dream)):
        return _bar("That Dream is not open to you.")
    if way and not passable(character, lookup.room(way.room_id).dream, [way]):
        return _bar("That way is locked to you.")
    if way and way.state == "closed" and way.door:
        return _bar("That way is closed. Type `open {}` first.", way.name)
    if way and way.state in SHUT:
        return _bar("That way is {}.", way.state)
    if (not way and _is_behind_locks(character, room)) or (
        is_summoned and _is_locked_away(character, room)
    ):
        return _bar("That room lies behind a door that is locked to you.")
    if bar := bar_to_staying(character, dream):
        return bar
    if room.timestop and not room.timestop.members.filter(character_id=character.id).exists():
        why = notice(
            "A Timestop holds {}, so in the story you come too late. Stay, and you will be "
            "let in {}. You are free to go elsewhere instead.",
            room.name,
            "in a few seconds" if room.timestop.ended_at else "when it ends",
            tone="refusal",
        )
        return Bar(why, can_wait=True)
    return None


@dataclass(frozen=True)
class Keys:
    """What locks ask of someone who does not build there. A thread may hold it."""

    name: str
    # Under every name that each has had, and again with the rank held there.
    groups: frozenset[str]
    # A lock keeps the name that it was given.
    former_names: frozenset[str] = frozenset()

    def fit(self, only: Sequence[str], only_group: str) -> bool:
        return (
            not (only or only_group)
            # In one call, since a Dream may have thousands of locks. No name holds an = sign.
            or not {self.name, *self.former_names}.isdisjoint(name_key("=".join(only)).split("="))
            or not self.groups.isdisjoint(_keys_that_fit(only_group))
        )


@lru_cache(maxsize=1_000)
def _keys_that_fit(only_group: str) -> tuple[str, ...]:
    group, ranks = group_and_ranks(only_group)
    key = name_key(group)
    return tuple(rank_lock(key, [name_key(rank)]) for rank in ranks) or (key,)


def keys_of(character: Character) -> Keys:
    joined = [g for g in membership.joined(character) if membership.is_old_enough(character, g)]
    held = Membership.objects.filter(character_id=character.id, group__in=joined)
    groups = set()
    for *names, rank in held.values_list("group__key", "group__former_names__key", "rank__key"):
        for name in filter(None, names):
            groups |= {name, rank_lock(name, [rank] if rank else [])}
    former = character.record.former_names.values_list("key", flat=True)
    return Keys(character.record.key, frozenset(groups), frozenset(former))


def passable(character: Character, dream: Dream, ways: list[Exit]) -> list[Exit]:
    if not any(way.is_locked for way in ways) or rights.builds(character, dream):
        return ways
    keys = keys_of(character)
    return [way for way in ways if keys.fit(way.only, way.only_group)]


def far_side(way: Exit) -> int:
    """The id of the room that it leads to."""
    return lookup.dream(way.to_dream_id).entry.id if way.to_dream_id else way.destination_id


def beyond(character: Character, way: Exit) -> str:
    """What to tell them that it leads to."""
    if way.to_dream_id is None:
        return way.destination.name
    dream = lookup.dream(way.to_dream_id)
    is_known = dream.record.is_open and may_know_of(character, dream)
    return dream.name if is_known else "a Dream that is not open"


def reachable(start: int, ways: Iterable[Exit]) -> set[int]:
    return walk([start], ((way.room_id, way.destination_id) for way in ways))


def walk[Place](starts: Iterable[Place], ways: Iterable[tuple[Place, Place]]) -> set[Place]:
    """Everywhere that these ways lead, from any of the starts."""
    onward: dict[Place, list[Place]] = defaultdict(list)
    for source, target in ways:
        onward[source].append(target)
    reached = set(starts)
    frontier = list(reached)
    while frontier:
        new = set(onward[frontier.pop()]) - reached
        reached |= new
        frontier += new
    return reached


def _is_behind_locks(character: Character, room: Room) -> bool:
    """So that a summons is no way round a lock."""
    dream = room.dream
    ways = Exit.objects.filter(room__dream=dream.id).order_by()
    if room == dream.entry or not ways.exclude(only=[], only_group="").exists():
        return False
    if rights.builds(character, dream):
        return False
    rows = ways.values_list("room", "destination", Cast("only", TextField()), "only_group")
    keys, every, opened = keys_of(character), [], []
    fits = cache(lambda only, only_group: keys.fit(msgspec.json.decode(only), only_group))
    for source, target, *lock in rows:
        every.append((source, target))
        if fits(*lock):
            opened.append((source, target))
    return room.id in walk([dream.entry.id], every) - walk([dream.entry.id], opened)


def _is_locked_away(character: Character, room: Room) -> bool:
    """Whether every way there has a door that is locked just now."""
    dream = room.dream
    changes = in_play.changes_in(dream)
    exits = Exit.objects.filter(room__dream=dream.id).order_by()
    if not (changes or exits.filter(door="locked").exists()) or rights.builds(character, dream):
        return False
    every, unlocked = [], []
    for source, name, target, door in exits.values_list("room", "name", "destination", "door"):
        now = in_play.changed(changes, source, name)
        every.append((source, now.get("destination_id", target)))
        if now.get("door", door) != "locked":
            unlocked.append(every[-1])
    starts = [character.room.id if character.room.dream == dream else dream.entry.id]
    return room.id in walk(starts, every) - walk(starts, unlocked)
