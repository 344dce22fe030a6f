"""What a Dream holds, as its builders and visitors may see it."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from world.blueprint.drawing import draw_map, list_map
from world.blueprint.plan import DreamPlan, ExitPlan, RoomPlan
from world.blueprint.summary import summarize
from world.play import company, doors, lookup, plans, rights
from world.records.models import DreamRecord, Exit, Standing
from world.rules.charter import RULES
from world.text.message import Block, Heading, Verbatim, notice, paragraph, table, written
from world.text.names import matches
from world.text.wording import count, series

if TYPE_CHECKING:
    from typeclasses.characters import Character
    from typeclasses.dreams import Dream

_LISTED = 50
_PLAYERS_NAMED = 6


class Survey:
    """A Dream's rooms and exits, read in two queries, for any number of viewers."""

    def __init__(self, dream: Dream) -> None:
        self._dream = dream
        self._rooms = list(plans.rooms_of(dream).values_list("pk", "key", "name"))
        self._ways = list(Exit.objects.filter(room__dream=dream.id))

    def known_to(self, viewer: Character, *, builds: bool) -> DreamPlan:
        """A visitor knows the rooms that they could walk to by exits in plain sight."""
        dream, ways, ids = self._dream, self._ways, {pk for pk, *_ in self._rooms}
        if not builds:
            ways = [way for way in ways if not way.is_hidden]
            open_ways = doors.passable(viewer, dream, ways)
            ids = doors.reachable(dream.entry.id, open_ways)
            ids |= doors.reachable(viewer.room.id, open_ways)
        keys = {pk: key for pk, key, _ in self._rooms if pk in ids}
        exits: dict[int, list[ExitPlan]] = defaultdict(list)
        for way in ways:
            if way.destination_id in keys:
                exits[way.room_id].append(plans.exit_plan(way, keys[way.destination_id]))
        rooms = (
            RoomPlan(key, name, exits=tuple(exits[pk]))
            for pk, key, name in self._rooms
            if pk in keys
        )
        return DreamPlan(dream.name, dream.entry.record.key, tuple(rooms))


def chart(viewer: Character) -> list[Block]:
    dream, chosen = viewer.room.dream, viewer.player.record
    plan = Survey(dream).known_to(viewer, builds=rights.builds(viewer, dream))
    here = viewer.room.record.key
    if chosen.screen_reader:
        drawing = "\n".join(list_map(plan, here=here))
    else:
        drawing = draw_map(plan, here=here, width=chosen.width or 0)
    return [Heading(f"Map of {dream.name}"), Verbatim(drawing)]


def rooms(builder: Character) -> list[Block]:
    return summarize(plans.read_dream(rights.buildable_dream_here(builder)))


def room_for_builder(builder: Character) -> list[Block]:
    dream, room = rights.buildable_dream_here(builder), builder.room
    rows = [("Kind:", ("IC" if room.is_ic else "OOC") + ", and the entry" * (room == dream.entry))]
    for way in room.record.exits.select_related("destination"):
        allowed = series([*way.only, *filter(None, [way.only_group])])
        notes = ", hidden" * way.is_hidden + (f", locked to all but {allowed}" if allowed else "")
        rows.append(("Exit:", f"{' or '.join(way.names)}, to {way.destination.name}{notes}"))
    rows += [
        ("Prop:" if thing.is_prop else "Detail:", thing.name)
        for thing in room.record.things.filter(scene=None)
    ]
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
        RULES[group.terms.rules if group else "none"],
        f"Cool {group.terms.cool}" if group else "",
        ", ".join(names),
    )


def listing(viewer: Character, word: str) -> list[Block]:
    players = company.players_by_dream(viewer)
    known = doors.known_dreams(viewer)
    if word:
        known = matches(word, known, lambda one: [one.name])
    known.sort(key=lambda one: (-len(players.get(one.pk, ())), one.owner_id != viewer.id))
    if not known:
        return [notice("No Dream of that name is open to you. Type `dreams` for them all.")]
    rows = [_listed(one, players.get(one.pk, [])) for one in known[:_LISTED]]
    blocks: list[Block] = [
        Heading("Dreams"),
        table(rows, ("Dream", "Group", "Rules", "Level", "Playing")),
    ]
    if word:
        blocks += [
            paragraph("{}: {}", one.name, written(one.summary))
            for one in known[:_LISTED]
            if one.summary
        ]
    more = f" {len(known) - _LISTED:,} more are not shown." if len(known) > _LISTED else ""
    return [*blocks, notice("Type `goto NAME`, or `dreams NAME` to learn more.{}", more)]
