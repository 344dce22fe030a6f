"""Chooses what a reader calls a character: a name, a short description or a Longname."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from world.core import lookup, membership, news, online
from world.core.actors import Actor
from world.records.models import Group
from world.text.clean import straighten
from world.text.message import Notice, Span, notice
from world.text.names import name_key, pick, spellings
from world.text.wording import opening

if TYPE_CHECKING:
    from world.core.protocols import Character, Room, Viewer


def masking_group(room: Room) -> Group | None:
    group = room.dream.group
    return group if room.is_ic and group and group.terms.names == "introduced" else None


def short_description(character: Character, group: Group) -> str:
    return membership.as_read(character, group).short_description or f"stranger {character.id}"


def knows(viewer: Viewer, group_id: int, character_id: int) -> bool:
    return viewer.id == character_id or (group_id, character_id) in viewer.acquaintances


def known_to(viewer: Character, group_id: int) -> list[int]:
    """The ids of all whom they know in that Continuity, themselves included."""
    return [viewer.id, *(pk for group, pk in viewer.acquaintances if group == group_id)]


def known_as(viewer: Character, character: Character, room: Room | None = None) -> str:
    """In that room's scene, or else where the viewer stands."""
    group = masking_group(room or viewer.room)
    if group is None or knows(viewer, group.pk, character.id):
        return character.name
    return short_description(character, group)


def as_subject(viewer: Character, character: Character, room: Room | None = None) -> str:
    label = known_as(viewer, character, room)
    return label if label == character.name else opening(label)


def masks(room: Room, named: Iterable[Character]) -> dict[str, Any] | None:
    """What an entry keeps, so that it can later be shown to those who do not know these names."""
    if group := masking_group(room):
        faces = [[one.id, one.name, short_description(one, group)] for one in named]
        return {"group": group.pk, "faces": faces}
    return None


def masked(text: str, labels: dict[str, str]) -> str:
    """For the game's own sentences only. A player's prose is never altered."""
    if not labels:
        return text
    names = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda found: labels[found[0]], text)


def as_told_to(viewer: Actor, message: Notice, named: Iterable[Character]) -> Notice:
    labels = {
        one.name: label
        for one in named
        if (label := known_as(viewer.character, one, viewer.room)) != one.name
    }
    spans = tuple(
        span if span.style == "prose" else Span(masked(span.text, labels), span.style)
        for span in message.spans
    )
    if spans and spans[0] != message.spans[0]:
        spans = (Span(opening(spans[0].text), spans[0].style), *spans[1:])
    return replace(message, spans=spans)


def known_in(viewer: Character, character: Character, group: Group | None) -> str:
    """For a record of something in that Continuity, wherever it is read."""
    if group is None or group.terms.names != "introduced" or knows(viewer, group.pk, character.id):
        return character.name
    return short_description(character, group)


def tell_of(character: Character, room: Room, onlookers: Iterable[Character], doing: str) -> None:
    alike: dict[str, list[Character]] = defaultdict(list)
    pk, name, group = character.id, character.name, masking_group(room)
    for one in onlookers:
        if one.id != pk and not one.ignores(pk):
            alike[known_in(one, character, group) if group else name].append(one)
    # A builder's own line may open with 's, hold {name}, or bring its own full stop.
    gap = "" if straighten(doing).startswith(("'s ", ",")) else " "
    stop = "" if straighten(doing).rstrip("\"')").endswith((".", "!", "?", "…")) else "."
    for label, readers in alike.items():
        subject = label if label == character.name else opening(label)
        deed = gap + doing.replace("{name}", label) + stop
        online.tell_in(room, notice("{}{}", subject, deed), only=readers)


def send_news(room: Room, message: Notice, readers: Iterable[Character], about: Character) -> None:
    """A notice that names someone, to each reader by the name that they know."""
    alike: dict[Notice, list[Character]] = defaultdict(list)
    for one in readers:
        alike[as_told_to(Actor(one, room), message, [about])].append(one)
    for told, those in alike.items():
        news.tell_in(room, told, those)


def someone(viewer: Actor, name: str) -> Character:
    """Anyone by their whole name, or someone in the room by the start of what they go by."""
    return (
        lookup.character_called(name)
        or pick(
            name,
            viewer.room.characters,
            lambda one: spellings(known_as(viewer.character, one, viewer.room)),
        )
        or lookup.someone(name)
    )


def unmask(viewer: Actor, name: str) -> str:
    """The name behind one whole short description. A real name is never taken for one."""
    described = [
        one.name
        for one in viewer.room.characters
        if (label := known_as(viewer.character, one, viewer.room)) != one.name
        if name_key(name) in map(name_key, spellings(label))
    ]
    return described[0] if len(described) == 1 and not lookup.character_called(name) else name


def acquaintance(viewer: Actor, character: Character) -> str:
    group = viewer.group
    if group is None or viewer.character == character:
        return ""
    if knows(viewer.character, group.pk, character.id):
        return "You have been introduced."
    return "You have not been introduced."


def names_everyone(room: Room) -> bool:
    """Nobody is ever unseen. Outside Strict Roleplay, someone ignored is only counted."""
    group = room.dream.group
    return room.is_ic and group is not None and group.terms.play == "strict"
