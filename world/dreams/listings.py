"""Lists and maps Dreams and their rooms, as far as a builder or a visitor may see them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import batched
from typing import TYPE_CHECKING

from django.db.models import Q
from msgspec.structs import replace

from world.blueprint.drawing import draw_map, list_map
from world.blueprint.plan import DreamPlan, ExitPlan, RoomPlan
from world.blueprint.summary import summarize
from world.core import lookup, online, paging, rights, rule_systems
from world.dreams import doors, locks, plans, ways
from world.records import by_name
from world.records.by_name import LISTED
from world.records.filters import unset
from world.records.models import DreamRecord, Exit, Fitting, Standing
from world.records.snapshot import snapshot
from world.rules.charter import NO_RULES
from world.text.message import Block, Heading, notice, paragraph, table, written
from world.text.names import matches
from world.text.verbatim import in_parts
from world.text.wording import count

if TYPE_CHECKING:
    from world.core.protocols import Character, Dream, Room

_PLAYERS_NAMED = 6

# The characters and the Group that may pass.
type Lock = tuple[tuple[str, ...], str]
_UNLOCKED: Lock = ((), "")


class Survey:
    """A Dream's rooms and exits, read in two queries, for any number of viewers."""

    def __init__(self, dream: Dream, *, as_built: bool = False) -> None:
        """They are read when first needed, which may be in a thread."""
        self._name, self._entry = dream.name, dream.entry.record.key
        self._rooms = plans.rooms_of(dream)
        self._ways = Exit.objects.filter(unset("to_dream"), room__dream=dream.id)
        self._changes = {} if as_built else ways.changes_in(dream)

    def has_more_exits_than(self, most: int) -> bool:
        return self._ways.order_by()[most:].exists()

    def narrow_to(self, room: Room) -> Survey:
        """Only that room and those next door, and the exits among them."""
        ids = [room.id, *(way.destination_id for way in ways.out_of(room))]
        near = Survey(room.dream)
        near._entry = room.record.key
        near._rooms = self._rooms.filter(pk__in=ids)
        near._ways = Exit.objects.filter(unset("to_dream"), room__in=ids, destination__in=ids)
        return near

    @cached_property
    def _whole(self) -> DreamPlan:
        exits: dict[int, list[ExitPlan]] = defaultdict(list)
        with snapshot():
            rows = list(self._rooms.values_list("pk", "key", "name"))
            keys = {pk: key for pk, key, _ in rows}
            for pk, way in plans.read_exits(self._ways, bare=True):
                if now := ways.changed(self._changes, pk, way.name):
                    way = replace(
                        way,
                        to=keys.get(now.get("destination_id", 0), way.to),
                        hidden=now.get("is_hidden", way.hidden),
                        door=now.get("door", way.door),
                    )
                exits[pk].append(way)
        rooms = (RoomPlan(key, name, exits=tuple(exits[pk])) for pk, key, name in rows)
        return DreamPlan(self._name, self._entry, tuple(rooms))

    @cached_property
    def _locks(self) -> set[Lock]:
        return {(way.only, way.only_group) for room in self._whole.rooms for way in room.exits}

    @property
    def has_locks(self) -> bool:
        return bool(self._locks - {_UNLOCKED})

    def known_to(self, viewer: Character, *, builds: bool) -> DreamPlan:
        """A visitor knows the rooms that they could walk to by exits in plain sight."""
        return self.seen_from(viewer.room.record.key, self.opened_by(viewer, builds=builds))

    def opened_by(self, viewer: Character, *, builds: bool) -> frozenset[Lock] | None:
        """The locks that a visitor can pass. Those who pass the same ones see the same map."""
        if builds:
            return None
        return self.fitted_by(doors.keys_of(viewer)) if self.has_locks else frozenset([_UNLOCKED])

    def fitted_by(self, keys: doors.Keys) -> frozenset[Lock]:
        return frozenset(lock for lock in self._locks if keys.fit(*lock))

    def seen_from(self, here: str, opened: frozenset[Lock] | None) -> DreamPlan:
        if opened is None:
            return self._whole
        open_ways = (
            (room.key, way.to)
            for room in self._whole.rooms
            for way in room.exits
            if not way.hidden and way.door != "locked" and (way.only, way.only_group) in opened
        )
        known = doors.walk([self._entry, here], open_ways)
        rooms = (
            replace(room, exits=tuple(w for w in room.exits if not w.hidden and w.to in known))
            for room in self._whole.rooms
            if room.key in known
        )
        return replace(self._whole, rooms=tuple(rooms))


def chart(viewer: Character) -> list[Block]:
    return prepare_chart(viewer)()


def prepare_chart(viewer: Character) -> Callable[[], list[Block]]:
    """Asks the game what it must, and gives the rest of the work, for a thread."""
    dream, here, chosen = viewer.room.dream, viewer.room.record.key, viewer.player.record
    survey, is_listed, width = Survey(dream), chosen.screen_reader, chosen.width or 0
    keys = None if rights.builds(viewer, dream) else doors.keys_of(viewer)

    def draw() -> list[Block]:
        plan = survey.seen_from(here, survey.fitted_by(keys) if keys else None)
        if is_listed:
            drawing = "\n".join(list_map(plan, here=here))
        else:
            drawing = draw_map(plan, here=here, width=width)
        return [Heading(f"Map of {plan.name}"), *in_parts(drawing, paging.PAGE_CHARACTERS)]

    return draw


def rooms(builder: Character) -> list[Block]:
    return prepare_rooms(builder)()


def prepare_rooms(builder: Character) -> Callable[[], list[Block]]:
    pk = rights.buildable_dream_here(builder).id
    return lambda: summarize(plans.read_stored_dream(pk))


def room_for_builder(builder: Character) -> list[Block]:
    dream, room = rights.buildable_dream_here(builder), builder.room
    rows = [("Kind:", ("IC" if room.is_ic else "OOC") + ", and the entry" * (room == dream.entry))]
    for way in room.record.exits.select_related("destination"):
        allowed = locks.who_may_pass(way.only, way.only_group)
        notes = ", hidden" * way.is_hidden + (f", locked to all but {allowed}" if allowed else "")
        notes += f", with a door that starts {way.door}" * bool(way.door)
        notes += f" (key: {way.key})" * bool(way.key)
        rows.append(("Exit:", f"{' or '.join(way.names)}, to {doors.beyond(builder, way)}{notes}"))
    rows += [
        ("Prop:" if thing.is_prop else "Detail:", thing.name)
        for thing in room.record.things.filter(unset("scene"))
    ]
    kinds = (Fitting.Kind.ITEM, Fitting.Kind.VARIANT)
    fittings = room.record.fittings.filter(kind__in=kinds).values_list("kind", "name")
    rows += [(f"{kind.capitalize()}:", name) for kind, name in fittings]
    return [Heading(room.name), table(rows), notice("See `help building` for what to do next.")]


def about_dream(viewer: Character) -> list[Block]:
    dream = viewer.room.dream
    record = dream.record
    state = (
        "taken down by staff" if record.is_taken_down else "open" if record.is_open else "private"
    )
    rows = [
        ("Owner:", lookup.character(record.owner_id).name if record.owner_id else "staff"),
        ("Door:", state),
        ("Group:", dream.group.name if dream.group else "none, so it is Persona Play"),
    ]
    if record.allows_copies:
        rows.append(("Copies:", "allowed, by dream copy"))
    if rights.owns(viewer, dream):
        standings = list(
            record.standings.order_by("character__key").values_list("role", "character__name")
        )
        labels = {
            Standing.Role.SHARER: "Sharers:",
            Standing.Role.GUEST: "Guests:",
            Standing.Role.BANNED: "Banned:",
        }
        rows.append(("Size:", count(plans.rooms_of(dream).count(), "room")))
        rows += [
            (label, ", ".join(name for role, name in standings if role == wanted))
            for wanted, label in labels.items()
        ]
    summary = [paragraph("{}", written(record.summary))] if record.summary else []
    hint = notice("See `help dream`.")
    return [Heading(dream.name), *summary, table(row for row in rows if row[1]), hint]


def _listed(record: DreamRecord, players: list[Character]) -> tuple[str, ...]:
    group = record.group
    names = [one.name for one in players[:_PLAYERS_NAMED]]
    if len(players) > _PLAYERS_NAMED:
        names.append(f"{len(players) - _PLAYERS_NAMED} more")
    return (
        record.name + ("" if record.is_open else " (private)"),
        group.name if group else "",
        rule_systems.name_of(group.terms.rules if group else NO_RULES),
        f"Cool {group.terms.cool}" if group else "",
        ", ".join(names),
    )


def _foremost(viewer: Character, busiest: list[int]) -> tuple[list[DreamRecord], str]:
    """Enough to fill a listing, the busy ones included; and what to say of the rest."""
    known, found = doors.known(viewer), dict[DreamRecord, None]()
    for some in batched(busiest, 2 * LISTED):
        if len(found) < LISTED:
            found |= dict.fromkeys(known.filter(pk__in=some))
    # Each part has an index, so that others' private Dreams and stages are not gone through.
    own = Q(owner_id=viewer.id) | Q(pk__in=viewer.record.standings.values("dream_id"))
    if viewer.player.has_staff_rights:
        own |= Q(owner=None)
    personal, public = known.filter(own).order_by(), known.filter(is_open__in=[True]).exclude(own)
    found |= dict.fromkeys([*personal, *public[:LISTED]])
    more = by_name.not_shown(min(len(found), LISTED), personal, public)
    return sorted(found, key=lambda one: one.key), more


def listing(viewer: Character, word: str) -> list[Block]:
    players = online.players_by_dream(viewer)
    if word:
        known = matches(word, by_name.candidates(doors.known(viewer), word), lambda one: [one.name])
        more = " More are not shown." * (len(known) > LISTED)
    else:
        known, more = _foremost(viewer, sorted(players, key=lambda pk: -len(players[pk])))
    known.sort(key=lambda one: (-len(players.get(one.pk, ())), one.owner_id != viewer.id))
    if not known:
        return [notice("No Dream of that name is open to you. Type `dreams` for them all.")]
    rows = [_listed(one, players.get(one.pk, [])) for one in known[:LISTED]]
    blocks: list[Block] = [
        Heading("Dreams"),
        table(rows, ("Dream", "Group", "Rules", "Level", "Playing")),
    ]
    if word:
        blocks += [
            paragraph("{}: {}", one.name, written(one.summary))
            for one in known[:LISTED]
            if one.summary
        ]
    return [*blocks, notice("Type `goto NAME`, or `dreams NAME` to learn more.{}", more)]
