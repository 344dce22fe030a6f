"""What a character sees."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.play import clock, links, lookup, welcome
from world.records.models import Entry, Exit, Thing
from world.text.message import Block, Heading, Paragraph, Refusal, paragraph, table, written
from world.text.names import TITLE_LIMIT, name_key, pick
from world.text.wording import count, duration

if TYPE_CHECKING:
    from typeclasses.characters import Character
    from typeclasses.rooms import Room


def _status(character: Character) -> str:
    if not links.is_connected(character):
        return " (link lost)"
    return "" if links.is_attentive(character) else " (idle)"


def _exit_label(way: Exit) -> str:
    return f"{way.name} ({', '.join(way.aliases)})" if way.aliases else way.name


def room_as_seen(viewer: Character, room: Room) -> list[Block]:
    blocks: list[Block] = [Heading(f"{room.full_name} [{'IC' if room.is_ic else 'OOC'}]")]
    if room.record.description:
        blocks += [paragraph("{}", written(room.record.description)), Paragraph()]
    people = sorted(room.characters, key=lambda one: one.record.key)
    rows = [
        ("Here:", ", ".join(one.name + _status(one) for one in people)),
        ("Props:", ", ".join(prop.name for prop in room.record.things.filter(is_prop=True))),
        ("Exits:", ", ".join(map(_exit_label, room.record.exits.all()))),
        ("Scene:", room.scene.title or f"number {room.scene.pk}" if room.scene else ""),
    ]
    if room.timestop and not room.timestop.ended_at:
        rows.append(("Timestop:", f"{duration(room.timestop.runs_until - clock.now())} left"))
    blocks.append(table(row for row in rows if row[1]))
    if room == lookup.foyer():
        blocks.append(welcome.FIRST_STEPS)
    elif room.is_ic and not Entry.objects.filter(author_id=viewer.id, is_ic=True).exists():
        blocks.append(welcome.FIRST_POSE)
    return blocks


def _character_as_seen(viewer: Character, character: Character) -> list[Block]:
    if character.record.description:
        body = paragraph("{}", written(character.record.description))
    elif character == viewer:
        body = paragraph("You have no description yet. Write one with `desc TEXT`.")
    else:
        body = paragraph("No description yet.")
    return [Heading(character.name + _status(character)), body]


def look(viewer: Character, name: str) -> list[Block]:
    room = viewer.room
    if name_key(name) in ("", "here", "around"):
        return room_as_seen(viewer, room)
    if name_key(name) in ("me", "self", "myself"):
        return _character_as_seen(viewer, viewer)
    # People come first, so that no prop can stand in for one.
    people = [one for one in room.characters if one.record.key == name_key(name)]
    sights: list[Character | Thing | Exit] = [
        *room.characters,
        *room.record.things.all(),
        *room.record.exits.all(),
    ]
    sight = people[0] if people else pick(name, sights, _names_of)
    if sight is None:
        raise Refusal('You see no "{}" here. Type `look` to see what is.', name[:TITLE_LIMIT])
    if isinstance(sight, Thing):
        described = sight.description or "You notice nothing more about it."
        return [Heading(sight.name), paragraph("{}", written(described))]
    if isinstance(sight, Exit):
        return [Heading(sight.name), paragraph("It leads to {}.", sight.destination.name)]
    return _character_as_seen(viewer, sight)


def _names_of(sight: Character | Thing | Exit) -> list[str]:
    if isinstance(sight, Exit):
        return sight.names
    article, _, rest = sight.name.partition(" ")
    return [sight.name, rest] if article.lower() in ("a", "an", "the") else [sight.name]


def who() -> list[Block]:
    """Sorted by name and with no places, so it gives away neither alts nor private Dreams."""
    online = sorted(links.connected(), key=lambda one: one.record.key)
    heading = Heading(f"{count(len(online), 'character')} online")
    rows = [(one.name, _idleness(one)) for one in online]
    return [heading, table(rows, ("Name", "Idle"))] if rows else [heading]


def _idleness(character: Character) -> str:
    idle = links.idle_time(character)
    return duration(idle) if idle.total_seconds() >= 60 else ""
