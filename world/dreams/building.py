"""Builds rooms, exits and things. Rooms are looked up inside the builder's Dream only."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from world.blueprint.keys import room_key
from world.blueprint.plan import ExitPlan, Rename, RoomPlan, Thing
from world.core import lookup, rights
from world.core.actors import Actor
from world.dreams import build_steps, dreams, locks, plans, travel
from world.scenes import strangers
from world.text.clean import prose
from world.text.message import Refusal
from world.text.names import TITLE_LIMIT, name_key, pick
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

Sort = Literal["prop", "detail", "item", "variant"]

_SHORT_FOR = {
    **{way: way[0] for way in ("north", "south", "east", "west", "up", "down")},
    **{a + b: a[0] + b[0] for a in ("north", "south") for b in ("east", "west")},
}
_COMPASS = _SHORT_FOR | {short: way for way, short in _SHORT_FOR.items()}


def _here(builder: Character) -> RoomPlan:
    rights.buildable_dream_here(builder)
    return plans.read_room(builder.room)


def _change(
    builder: Character, label: str, *rooms: RoomPlan, renames: Sequence[Rename] = ()
) -> None:
    build_steps.take(builder, label, {room.key: room for room in rooms}, renames=renames)


def find_room(builder: Character, name: str) -> Room:
    dream = rights.buildable_dream_here(builder)
    if name_key(name) in ("", "here"):
        return builder.room
    found = pick(name, plans.rooms_of(dream), lambda room: [room.name])
    if found is None:
        raise Refusal('This Dream has no room called "{}". See `rooms`.', name[:TITLE_LIMIT])
    return lookup.room(found.pk)


def _another_room(builder: Character, name: str) -> RoomPlan:
    room = find_room(builder, name)
    if room == builder.room:
        raise Refusal("That is the room that you stand in. Name another.")
    return plans.read_room(room)


def _aliases(names: list[str], room: RoomPlan) -> tuple[str, ...]:
    """A compass point gets its short form too, unless another exit has it."""
    twin = _COMPASS.get(names[0].lower())
    taken = {name_key(n) for way in room.exits for n in (way.name, *way.aliases)}
    is_free = twin and twin not in taken | set(map(name_key, names))
    return (*names[1:], twin) if twin and is_free else tuple(names[1:])


def with_exit(room: RoomPlan, names: list[str], to: RoomPlan) -> RoomPlan:
    if not names:
        return room
    return replace(room, exits=(*room.exits, ExitPlan(names[0], to.key, _aliases(names, room))))


def _joined_by(there: list[str], back: list[str]) -> str:
    if not there:
        return f", with a way out by {back[0]} only" if back else ", with no way to it yet"
    return f", reached by {there[0]}" + (f" and left by {back[0]}" if back else ", one way only")


def dig(
    builder: Character,
    name: str,
    there: list[str],
    back: list[str],
    *,
    description: str = "",
    steps_in: bool = False,
) -> None:
    here, dream = _here(builder), builder.room.dream
    new = RoomPlan(room_key(name, plans.room_ids(dream)), name, prose(description), ic=here.ic)
    label = f"dig {name}{_joined_by(there, back)}"
    _change(builder, label, with_exit(here, there, new), with_exit(new, back, here))
    if steps_in:
        travel.go(builder, lookup.room(plans.room_ids(dream)[new.key]))


def link(builder: Character, name: str, there: list[str], back: list[str]) -> None:
    here, other = _here(builder), _another_room(builder, name)
    label = f"link this room to {other.name}{_joined_by(there, back)}"
    _change(builder, label, with_exit(here, there, other), with_exit(other, back, here))


def join(
    here: RoomPlan, other: RoomPlan, there: list[str], back: list[str]
) -> tuple[build_steps.Changes, str]:
    """Two rooms with exits between them, and words for those that can end a step's label."""
    rooms = with_exit(here, there, other), with_exit(other, back, here)
    return {room.key: room for room in rooms}, _joined_by(there, back)


def link_to_dream(builder: Character, name: str, names: list[str]) -> None:
    """It is only a `goto` by another name, so the other Dream's owner is not asked."""
    here, other = _here(builder), dreams.find(builder, name)
    if other == builder.room.dream:
        raise Refusal("That is the Dream that you stand in. To join its rooms, use `link`.")
    if not other.record.is_open:
        raise Refusal("{} is private, and an exit can lead only to an open Dream.", other.name)
    way = ExitPlan(names[0], here.key, _aliases(names, here), dream=other.id)
    label = f"link this room to the Dream {other.name}{_joined_by(names, [])}"
    _change(builder, label, replace(here, exits=(*here.exits, way)))


def describe_room(builder: Character, text: str) -> None:
    here = _here(builder)
    named, has_equals, _ = text.partition("=")
    names = plans.rooms_of(builder.room.dream).values_list("name", flat=True)
    if has_equals and name_key(named) in map(name_key, names):
        raise Refusal("`room desc TEXT` describes the room that you stand in. Go there first.")
    _change(builder, f"describe {here.name}", replace(here, description=text))


def rename_room(builder: Character, name: str) -> None:
    here = _here(builder)
    _change(
        builder,
        f"rename {here.name} to {name}",
        replace(here, name=name),
        renames=[Rename("room", here.key, here.name, name)],
    )


def set_ic(builder: Character, *, is_ic: bool) -> None:
    here = _here(builder)
    _change(builder, f"make {here.name} {'IC' if is_ic else 'OOC'}", replace(here, ic=is_ic))


def set_entry(builder: Character) -> None:
    here = _here(builder)
    build_steps.take(
        builder, f"make {here.name} the room where visitors arrive", {}, entry=here.key
    )


def delete_room(builder: Character, name: str) -> None:
    room = find_room(builder, name)
    build_steps.take(builder, f"delete {room.name} and the exits to it", {room.record.key: None})


def jump(builder: Character, name: str) -> None:
    travel.go(builder, find_room(builder, name))


def _find_exit(room: RoomPlan, name: str) -> ExitPlan:
    way = pick(name, room.exits, lambda one: [one.name, *one.aliases])
    if way is None:
        raise Refusal('This room has no exit called "{}". See `room`.', name[:TITLE_LIMIT])
    return way


def _without_exit(room: RoomPlan, way: ExitPlan) -> RoomPlan:
    return replace(room, exits=tuple(one for one in room.exits if one is not way))


def alter_exit(
    builder: Character, name: str, label: Callable[[str], str], /, **fields: object
) -> ExitPlan:
    """Returns the exit as it was."""
    here = _here(builder)
    way = _find_exit(here, name)
    exits = tuple(replace(one, **fields) if one is way else one for one in here.exits)
    renames = [Rename("exit", here.key, way.name, str(fields["name"]))] if "name" in fields else []
    _change(builder, label(f"the exit {way.name}"), replace(here, exits=exits), renames=renames)
    return way


def exit_here(builder: Character, name: str) -> ExitPlan:
    return _find_exit(_here(builder), name)


def rename_exit(builder: Character, name: str, names: list[str]) -> None:
    here = _here(builder)
    way = _find_exit(here, name)
    kept = [alias for alias in way.aliases if alias != _COMPASS.get(way.name.lower())]
    names = (
        names if names[1:] else [*names, *(a for a in kept if name_key(a) != name_key(names[0]))]
    )
    aliases = _aliases(names, _without_exit(here, way))
    alter_exit(
        builder, name, lambda it: f"rename {it} to {names[0]}", name=names[0], aliases=aliases
    )


def alias_exit(builder: Character, name: str, aliases: list[str]) -> None:
    called = f"the other names {series(aliases)}" if aliases else "no other names"
    alter_exit(builder, name, lambda it: f"give {it} {called}", aliases=tuple(aliases))


def hide_exit(builder: Character, name: str, *, is_hidden: bool) -> None:
    verb = "hide" if is_hidden else "reveal"
    alter_exit(builder, name, lambda it: f"{verb} {it}", hidden=is_hidden)


def lock_exit(
    builder: Character, name: str, people: list[str], group_name: str, ranks: Sequence[str] = ()
) -> None:
    """With nobody named, it is unlocked."""
    rights.buildable_dream_here(builder)
    only = tuple(dict.fromkeys(strangers.someone(Actor.here(builder), one).name for one in people))
    group = locks.make(builder, group_name, ranks)
    allowed = locks.who_may_pass(only, group)
    alter_exit(
        builder,
        name,
        lambda it: f"lock {it} to all but {allowed}" if allowed else f"unlock {it}",
        only=only,
        only_group=group,
    )


def redirect_exit(builder: Character, name: str, room_name: str) -> None:
    room = _another_room(builder, room_name)
    alter_exit(builder, name, lambda it: f"make {it} lead to {room.name}", to=room.key, dream=None)


def move_exit(builder: Character, name: str, room_name: str) -> None:
    here, other = _here(builder), _another_room(builder, room_name)
    way = _find_exit(here, name)
    if way.to == other.key:
        raise Refusal("That exit leads to {}, so it cannot also start there.", other.name)
    label = f"move the exit {way.name} to {other.name}"
    _change(builder, label, _without_exit(here, way), replace(other, exits=(*other.exits, way)))


def delete_exit(builder: Character, name: str) -> None:
    here = _here(builder)
    way = _find_exit(here, name)
    _change(builder, f"delete the exit {way.name}", _without_exit(here, way))


def _things(room: RoomPlan, sort: Sort) -> tuple[Thing, ...]:
    things: tuple[Thing, ...] = getattr(room, f"{sort}s")
    return things


def _with_things(room: RoomPlan, sort: Sort, things: list[Thing]) -> RoomPlan:
    return replace(room, **{f"{sort}s": tuple(things)})


def _find_thing(room: RoomPlan, sort: Sort, name: str) -> Thing:
    thing = pick(name, _things(room, sort), lambda one: [one.name])
    if thing is None:
        raise Refusal('This room has no {} called "{}". See `room`.', sort, name[:TITLE_LIMIT])
    return thing


def put_thing(builder: Character, sort: Sort, name: str, text: str) -> None:
    """Make one, or describe anew the one of that name."""
    here = _here(builder)
    things = {name_key(one.name): one for one in _things(here, sort)}
    verb = "describe anew" if name_key(name) in things else "add"
    things[name_key(name)] = Thing(name, text)
    _change(builder, f"{verb} the {sort} {name}", _with_things(here, sort, list(things.values())))


def rename_thing(builder: Character, sort: Sort, name: str, new_name: str) -> None:
    here = _here(builder)
    thing = _find_thing(here, sort, name)
    things = [replace(one, name=new_name) if one is thing else one for one in _things(here, sort)]
    _change(
        builder,
        f"rename the {sort} {thing.name} to {new_name}",
        _with_things(here, sort, things),
        renames=[Rename(sort, here.key, thing.name, new_name)],
    )


def remove_thing(builder: Character, sort: Sort, name: str, to_room: str | None) -> None:
    """Move it to another room, or with none, delete it."""
    here = _here(builder)
    thing = _find_thing(here, sort, name)
    emptied = _with_things(here, sort, [one for one in _things(here, sort) if one is not thing])
    if to_room is None:
        _change(builder, f"delete the {sort} {thing.name}", emptied)
        return
    other = _another_room(builder, to_room)
    filled = _with_things(other, sort, [*_things(other, sort), thing])
    _change(builder, f"move the {sort} {thing.name} to {other.name}", emptied, filled)
