"""Describes a room, a character or a thing, as one character sees it."""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from world.core import clock, lookup, online, rights, signposts
from world.core.actors import Actor
from world.core.events import publish
from world.dreams import doors, items, taken_down, variants, ways
from world.dreams.events import (
    Illustrating,
    Looked,
    LookingAtCharacter,
    LookingAtNpc,
    LookingAtRoom,
)
from world.dreams.items import Item
from world.internals.prepared import Prepared
from world.records.models import Entry, Exit, Npc, Thing
from world.scenes import entries, strangers
from world.text.events import Status
from world.text.message import (
    Block,
    Heading,
    Notice,
    Paragraph,
    Refusal,
    notice,
    paragraph,
    table,
    written,
)
from world.text.names import TITLE_LIMIT, name_key, pick, spellings
from world.text.wording import duration

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

type Sight = Character | Npc | Thing | Item | Exit

_STATUS_NOTES = {
    "here": "",
    "idle": " (idle)",
    "afk": " (AFK)",
    "link lost": " (link lost)",
    "offline": " (offline)",
}
FIRST_POSE = notice(
    "You are in character here. Try `:shakes the rain from a cloak.` or `say Good evening.` "
    "To speak as yourself, use `ooc`."
)


def first_steps(town: str | None) -> Notice:
    if town is None:
        return notice(
            "To start playing, find a place with `dreams`, or make one with `dream new NAME`. "
            "For a short tour, type `help start`."
        )
    return notice(
        "To start playing, type `goto {}`, and there pose with a colon: `:waves.` "
        "For other places, type `dreams`; for a short tour, `help start`.",
        town,
    )


def statuses(characters: list[Character]) -> dict[int, Status]:
    """By id."""
    found: dict[int, Status] = {}
    typing = online.lately_typing(characters)
    for one in characters:
        if not online.is_played(pk := one.id):
            found[pk] = "link lost" if one.is_in_world else "offline"
        elif one.record.away is not None:
            found[pk] = "afk"
        else:
            found[pk] = "here" if pk in typing else "idle"
    return found


def status_of(character: Character) -> Status:
    return statuses([character])[character.id]


def _status(character: Character) -> str:
    return _STATUS_NOTES[status_of(character)]


def _company(viewer: Character, room: Room) -> str:
    names_all = strangers.names_everyone(room)
    people = sorted(room.characters, key=lambda one: one.record.key)
    status, group = statuses(people), strangers.masking_group(room)
    named = [
        strangers.known_in(viewer, one, group) + _STATUS_NOTES[status[one.id]]
        for one in people
        if names_all or not viewer.ignores(one.id)
    ]
    unnamed = len(people) - len(named)
    return ", ".join(named) + (f", and {unnamed} whom you ignore" if unnamed else "")


def exits_from(room_id: int) -> list[Exit]:
    """As play has left them."""
    return ways.out_of(lookup.room(room_id))


@Prepared
def props_in(room_id: int) -> QuerySet[Thing, str]:
    return Thing.objects.filter(room_id=room_id, is_prop=True).values_list("name", flat=True)


@Prepared
def _any_post(author_id: int) -> QuerySet[Entry, int]:
    return Entry.objects.filter(author_id=author_id, is_ic=True).values_list("id", flat=True)[:1]


@Prepared
def _npcs(room_id: int) -> QuerySet[Npc]:
    return Npc.objects.filter(room_id=room_id).order_by("id")


def npcs_in(room: Room, *, hidden_too: bool = False) -> list[Npc]:
    """One that a GM brought in is there only while their Group and its rules are."""
    return [
        npc
        for npc in _npcs(room.id)
        if (hidden_too or not npc.is_hidden) and (npc.home_id or npc.is_under(room.dream.group))
    ]


def npc_called(room: Room, typed: str, *, hidden_too: bool = False) -> Npc | None:
    return pick(typed, npcs_in(room, hidden_too=hidden_too), lambda one: spellings(one.name))


def anyone(viewer: Actor, name: str) -> Character | Npc:
    """As `strangers.someone`, with the NPCs here. A GM can name one that is hidden."""
    room, character = viewer.room, lookup.character_called(name)
    npcs = npcs_in(room, hidden_too=rights.is_gm_in(viewer.character, room.dream))
    is_npcs = name_key(name) in (name_key(one) for npc in npcs for one in spellings(npc.name))
    # An NPC here is meant before a namesake who is elsewhere.
    if character and (character in room.characters or not is_npcs):
        return character
    present: list[Character | Npc] = [*room.characters, *npcs]
    return pick(name, present, lambda one: _names_of(viewer, one)) or lookup.someone(name)


def author_of(npc: Npc) -> int | None:
    """Who answers for its name and description: whoever typed them, or else the Dream's owner."""
    author: int | None = npc.author_id
    if author is None and npc.home_id:
        author = lookup.room(npc.home_id).dream.record.owner_id
    return author


def _npc_as_seen(viewer: Actor, npc: Npc) -> list[Block]:
    author, reader = author_of(npc), viewer.character
    blocks: list[Block] = [Heading(f"{npc.name} (NPC)")]
    if author and reader.ignores(author):
        blocks.append(paragraph("You are ignoring its author."))
    elif description := taken_down.shown(viewer.room.dream, npc.description):
        blocks.append(paragraph("{}", written(description)))
    blocks += chain(*publish(LookingAtNpc(reader, npc, viewer.room)))
    if len(blocks) == 1:
        blocks.append(paragraph("No description yet."))
    if author and reader.sees_emitters:
        blocks.append(notice("Written by {}.", lookup.character(author).name))
    return blocks


def exits_in_sight(viewer: Character, room: Room) -> list[Exit]:
    every = ways.out_of(room)
    if any(way.is_hidden for way in every) and not rights.builds(viewer, room.dream):
        return [way for way in every if not way.is_hidden]
    return every


def _exit_label(way: Exit) -> str:
    notes = [*way.aliases, *["hidden"] * way.is_hidden, way.state, *["locked"] * way.is_locked]
    said = ", ".join(dict.fromkeys(filter(None, notes)))
    return f"{way.name} ({said})" if said else way.name


def _exit_as_seen(viewer: Actor, way: Exit) -> list[Block]:
    if not doors.passable(viewer.character, viewer.room.dream, [way]):
        leads = "It is locked to you."
    elif way.state in doors.SHUT:
        leads = f"It is {way.state}."
    else:
        beyond = doors.beyond(viewer.character, way)
        leads = f"It {'is open, and ' * bool(way.state)}leads to {beyond}."
    description = taken_down.shown(viewer.room.dream, way.description)
    described = [paragraph("{}", written(description))] * bool(description)
    return [Heading(way.name), *described, paragraph("{}", leads)]


def items_in_reach(viewer: Actor) -> list[Item]:
    return [*items.carried_by(viewer.character, viewer.room.dream), *items.lying_in(viewer.room)]


def room_as_seen(viewer: Character, room: Room) -> list[Block]:
    blocks: list[Block] = [Heading(f"{room.full_name} [{'IC' if room.is_ic else 'OOC'}]")]
    blocks += chain(*publish(Illustrating(viewer, room)))
    if description := variants.description(room):
        blocks += [paragraph("{}", written(description)), Paragraph()]
    npcs, scene = npcs_in(room), entries.known_scene(room)
    rows = [
        ("Cast:" if room.slow else "Here:", _company(viewer, room)),
        ("NPCs:", ", ".join(npc.name for npc in npcs)),
        ("Props:", ", ".join(props_in(room.id))),
        ("Items:", ", ".join(item.name for item in items.lying_in(room))),
        *publish(LookingAtRoom(viewer, room)),
        ("Exits:", ", ".join(map(_exit_label, exits_in_sight(viewer, room)))),
        ("Scene:", scene.title or f"number {scene.pk}" if scene else ""),
    ]
    if room.timestop and not room.timestop.ended_at:
        left = f"{duration(room.timestop.runs_until - clock.now())} left"
        rows.append(("Timestop:", "until the fight ends" if room.fight else left))
    blocks.append(table(row for row in rows if row[1]))
    blocks += [
        notice("For a practice bout with no lasting harm, type `attack {}`.", npc.name)
        for npc in npcs
        if npc.is_sparring_partner and not room.fight
    ]
    if room == lookup.foyer():
        blocks.append(first_steps(signposts.town()))
        if online.count() <= 1 and (name := signposts.mystery()):
            blocks.append(
                notice("Nobody else is on. For a mystery to play alone, `goto {}`.", name)
            )
    elif room.is_ic and _is_first_ic(room) and not _any_post(viewer.id):
        blocks.append(FIRST_POSE)
    return blocks


def _is_first_ic(room: Room) -> bool:
    """Whether it may be the first IC room that a visitor to its Dream meets."""
    return room == room.dream.entry or not room.dream.entry.is_ic


def _character_as_seen(viewer: Actor, character: Character) -> list[Block]:
    if viewer.character.ignores(character.id):
        body = paragraph("You are ignoring them.")
    elif character.record.description:
        body = paragraph("{}", written(character.record.description))
    elif character == viewer.character:
        body = paragraph("You have no description yet. Write one with `desc TEXT`.")
    else:
        body = paragraph("No description yet.")
    pronouns = f" ({character.record.pronouns})" if character.record.pronouns else ""
    heading = Heading(
        strangers.as_subject(viewer.character, character, viewer.room)
        + pronouns
        + _status(character)
    )
    facts = [
        *chain(*publish(LookingAtCharacter(viewer.character, character, viewer.room))),
        strangers.acquaintance(viewer, character),
    ]
    group = strangers.masking_group(viewer.room)
    is_known = group is None or strangers.knows(viewer.character, group.pk, character.id)
    pictures = []
    if is_known and not viewer.character.ignores(character.id):
        pictures = publish(Illustrating(viewer.character, viewer.room, character))
    return [heading, *chain(*pictures), body, *(paragraph("{}", fact) for fact in facts if fact)]


def is_scenery(viewer: Actor, name: str) -> bool:
    things_here = viewer.room.record.things.values_list("name", flat=True)
    exits = (one for way in exits_in_sight(viewer.character, viewer.room) for one in way.names)
    in_reach = (item.name for item in items_in_reach(viewer))
    return name_key(name) in map(name_key, [*things_here, *exits, *in_reach])


def look(viewer: Actor, name: str) -> list[Block]:
    room = viewer.room
    if name_key(name) in ("", "here", "around"):
        return room_as_seen(viewer.character, room)
    if name_key(name) in ("me", "self", "myself"):
        return _character_as_seen(viewer, viewer.character)
    # People come first, so that no prop can stand in for one.
    people = [
        one
        for one in room.characters
        if name_key(strangers.known_as(viewer.character, one, room)) == name_key(name)
    ]
    # An item comes before a prop of its name, and a detail with an exit's name describes the exit.
    things: list[Thing | Item] = [*room.record.things.all(), *items_in_reach(viewer)]
    scenery = {name_key(one.name): one for one in things}
    exits = [
        way for way in exits_in_sight(viewer.character, room) if name_key(way.name) not in scenery
    ]
    sights: list[Sight] = [*room.characters, *npcs_in(room), *scenery.values(), *exits]
    sight = people[0] if people else pick(name, sights, lambda one: _names_of(viewer, one))
    if sight is None:
        raise Refusal('You see no "{}" here. Type `look` to see what is.', name[:TITLE_LIMIT])
    if sight not in room.characters:
        publish(Looked(viewer.character, room, sight.name))
    if isinstance(sight, Thing | Item):
        text = items.description(sight) if isinstance(sight, Item) else sight.description
        text = taken_down.shown(room.dream, text) or "You notice nothing more about it."
        return [Heading(sight.name), paragraph("{}", written(text))]
    if isinstance(sight, Npc):
        return _npc_as_seen(viewer, sight)
    if isinstance(sight, Exit):
        return _exit_as_seen(viewer, sight)
    return _character_as_seen(viewer, sight)


def _names_of(viewer: Actor, sight: Sight) -> list[str]:
    if isinstance(sight, Exit):
        return sight.names
    return spellings(
        sight.name
        if isinstance(sight, Thing | Npc | Item)
        else strangers.known_as(viewer.character, sight, viewer.room)
    )
