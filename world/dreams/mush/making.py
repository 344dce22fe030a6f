"""Does a script's lines that make, join and move things: @dig, @open, @link, @create and @tel."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from world.blueprint.plan import ALIASES_PER_EXIT, RoomPlan, Thing
from world.core import online
from world.dreams import build_steps, building, plans, travel
from world.dreams.mush.script import Script, Target, spelling
from world.text.message import Refusal, notice
from world.text.names import TITLE_LIMIT, name_key, title
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character

# After the room's name, a MUCK has its parent and a name to register. A MUSH has exits.
_PARENT = re.compile(r"\s*(?:[#$].*|here)?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """`@verb/switches left=right`."""

    builder: Character
    script: Script
    verb: str
    switches: str
    left: str
    right: str
    is_command: Callable[[str], bool]

    def remark(self, template: str, *values: str | int) -> None:
        online.tell(self.builder, notice(template, *values))

    def step(self, label: str, *rooms: RoomPlan) -> None:
        build_steps.take(self.builder, label, {room.key: room for room in rooms})


def exit_names(line: Line, typed: str) -> list[str]:
    """An exit is still made if some of its names cannot be."""
    given = [title(name, "an exit") for name in typed.split(";")[:50] if name.strip()]
    distinct = {name_key(name): name for name in reversed(given)}
    given = [name for name in dict.fromkeys(given) if distinct[name_key(name)] == name]
    names = [name for name in given if not line.is_command(name)][: ALIASES_PER_EXIT + 1]
    if given and not names:
        raise Refusal('Typing "{}" would run a command. Call the exit something else.', given[0])
    if lost := [name for name in given if name not in names]:
        line.remark(
            "The exit {} will not answer to {}: no name may be a command, and {} is the most.",
            names[0],
            series(lost, "or"),
            ALIASES_PER_EXIT + 1,
        )
    return names


def _expect(failed: dict[str, bool], *names: str) -> Callable[[], None]:
    """Each counts as a failure until the function that is returned is called."""
    keys = [spelling(name) for name in names[:100] if name.strip("$ ")]
    for key in keys:
        failed[key] = True

    def succeed() -> None:
        for key in keys:
            failed.pop(key, None)

    return succeed


def dig(line: Line) -> None:
    builder, script = line.builder, line.script
    steps_in = line.switches.startswith(("t", "go"))
    exits, has_third, third = line.right.partition("=")
    is_muck = bool(_PARENT.fullmatch(exits)) and " " not in third.strip()
    registered = f"${third.strip()}" if is_muck else "$"
    was_lost = script.is_lost
    script.is_lost |= steps_in or bool(has_third and not is_muck)
    there, _, back = ("" if is_muck else exits).partition(",")
    room_made = _expect(script.failed_rooms, line.left, registered)
    exits_made = _expect(script.failed_things, *there.split(";"), *back.split(";"))
    if was_lost and (there or back):
        raise lost()
    name = title(line.left, "a room")
    if steps_in:
        name = _free_room_name(line, name)
    ways = exit_names(line, there), exit_names(line, back)
    text = "" if is_muck else third.strip()
    building.dig(builder, name, *ways, description=text, steps_in=steps_in or bool(text))
    room_made()
    exits_made()
    script.rooms[spelling(line.left)] = script.rooms[spelling(registered)] = name
    if steps_in or text:
        script.is_lost = builder.room.name != name
    if is_muck and exits.strip():
        line.remark("Rooms have no parents here, so that part was skipped.")


def _free_room_name(line: Line, name: str) -> str:
    """A MUSH's forest may be twenty rooms of one name."""
    names = plans.rooms_of(line.builder.room.dream).values_list("name", flat=True)
    taken = set(map(name_key, names))
    numbered = (f"{name[: TITLE_LIMIT - 5]} {n}" if n > 1 else name for n in count(1))
    return next(one for one in numbered if name_key(one) not in taken)


def lost() -> Refusal:
    return Refusal(
        "An earlier move failed, so that was skipped: it may be meant for another room. "
        "`@tel ROOM` goes on from there, and `@tel here` from here."
    )


def open_exit(line: Line) -> None:
    rest, _, registered = line.right.partition("=")
    _open(line, rest, registered)


def _open(line: Line, ends: str, registered: str) -> None:
    builder, script = line.builder, line.script
    to, _, back = ends.partition(",")
    made = _expect(script.failed_things, *line.left.split(";"), f"${registered.strip()}")
    names, here = exit_names(line, line.left), plans.read_room(builder.room)
    if not names:
        raise Refusal("Type it as `@open EXIT=ROOM,BACK`.")
    other = plans.read_room(script.room(builder, to)) if to.strip() else here
    if other.key == here.key:
        label = f"open the exit {names[0]}, which leads nowhere until it is linked"
        line.step(label, building.with_exit(here, names, here))
    else:
        building.link(builder, other.name, names, exit_names(line, back))
    made()
    script.things[spelling(f"${registered.strip()}")] = names[0]


def action(line: Line) -> None:
    """A MUCK's way to make an exit, which a later line links."""
    source, _, registered = line.right.partition("=")
    if name_key(source) != "here":
        _expect(line.script.failed_things, *line.left.split(";"), f"${registered.strip()}")
        raise Refusal("An exit can start only from `here`, so that was skipped. A cue can do more.")
    _open(line, "", registered)


def link(line: Line) -> None:
    target = line.script.target(line.builder, line.left)
    if target.shelf == "items":
        _house(line, target, line.right)
    elif target.shelf == "exits":
        room = line.script.room(line.builder, line.right)
        label = f"make the exit {target.thing.name} lead to {room.name}"
        line.step(label, target.changed(to=room.record.key, dream=None))
    else:
        raise Refusal("Only an exit or an item can be linked here, so that was skipped.")


def create(line: Line) -> None:
    script, registered = line.script, f"${line.right.partition('=')[2].strip()}"
    made = _expect(script.failed_things, line.left, registered)
    name, here = title(line.left, "an item"), plans.read_room(line.builder.room)
    line.step(f"add the item {name}", replace(here, items=(*here.items, Thing(name))))
    made()
    script.things[spelling(registered)] = name
    script.in_hand[name_key(name)] = True


def drop(line: Line) -> None:
    _house(line, line.script.target(line.builder, line.left), "here")


def _house(line: Line, item: Target, typed_room: str) -> None:
    room, thing = plans.read_room(line.script.room(line.builder, typed_room)), item.thing
    if item.shelf != "items":
        raise Refusal("Only you and items can be sent to a room, so that was skipped.")
    if room.key == item.room.key:
        line.remark("The item {} belongs in {}.", thing.name, room.name)
    else:
        label = f"move the item {thing.name} to {room.name}"
        line.step(label, item.removed(), replace(room, items=(*room.items, thing)))
    line.script.in_hand.pop(name_key(thing.name), None)


def teleport(line: Line) -> None:
    builder, script = line.builder, line.script
    if line.right and name_key(line.left) not in ("me", builder.record.key):
        if script.is_lost:
            raise lost()
        _house(line, script.target(builder, line.left), line.right)
        return
    script.is_lost = True
    room = script.room(builder, line.right or line.left)
    if room == builder.room:
        line.remark("You are in {}.", room.name)
    else:
        travel.go(builder, room)
    script.is_lost = builder.room != room
