"""Builds doors, keys and what an exit says, and shows a builder their items and variants."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from world.core import lookup, online, rights
from world.dreams import building, items, travel, variants, ways
from world.text.message import Block, Heading, Refusal, notice, table
from world.text.names import pick, spellings

if TYPE_CHECKING:
    from world.blueprint.plan import Door
    from world.core.protocols import Character

type Text = Literal["description", "leave", "arrive", "tell"]
_CALLED = {
    "description": "description",
    "leave": "leaving line",
    "arrive": "arriving line",
    "tell": "line for the traveler",
}


def write_on_exit(builder: Character, name: str, field: Text, text: str) -> None:
    deed = f"{'write' if text else 'remove'} the {_CALLED[field]} of"
    building.alter_exit(builder, name, lambda it: f"{deed} {it}", **{field: text})


def set_door(builder: Character, name: str, door: Door) -> None:
    if not door:
        building.alter_exit(builder, name, lambda it: f"take the door off {it}", door="", key="")
        return
    way = building.alter_exit(
        builder, name, lambda it: f"give {it} a door, which starts {door}", door=door
    )
    if travel.exit_called(builder.room, way.name):
        ways.set_door(builder.room, way.name, door)


def _item(builder: Character, typed: str) -> items.Item:
    dream = rights.buildable_dream_here(builder)
    found = pick(typed, items.every(dream).values(), lambda one: spellings(one.name))
    if found is None:
        raise Refusal("This Dream has no such item. `item` lists them; `item NAME=TEXT` makes one.")
    return found


def set_key(builder: Character, name: str, typed: str) -> None:
    """An exit with no door is given one."""
    if not typed:
        building.alter_exit(builder, name, lambda it: f"leave {it} with no key", key="")
        return
    key, way = _item(builder, typed).name, building.exit_here(builder, name)
    door = way.door or "closed"
    building.alter_exit(builder, name, lambda it: f"make {key} the key of {it}", key=key, door=door)
    if door != "locked":
        hint = notice("To have it start locked, type `exit door {}=locked`.", way.name)
        online.tell(builder, hint)


def list_items(builder: Character) -> list[Block]:
    dream = rights.buildable_dream_here(builder)
    if not items.every(dream):
        return [notice("This Dream has no items. Make one with `item NAME=TEXT`.")]
    names = dict(dream.record.rooms.values_list("pk", "name"))
    rows = [
        (item.name, names[item.home_id], names.get(items.room_id(dream, item) or 0, "carried"))
        for item in items.every(dream).values()
    ]
    return [Heading("Items"), table(rows, ("Item", "Home", "Now"))]


def return_item(builder: Character, typed: str) -> None:
    item, dream = _item(builder, typed), builder.room.dream
    carrier_id = items.carrier_id(dream, item)
    items.send_home(dream, item.name)
    online.tell(
        builder, notice("You send {} home to {}.", item.name, lookup.room(item.home_id).name)
    )
    if carrier_id and carrier_id != builder.id:
        told = notice(
            "A builder of {} has called back an item of yours: {}.", dream.name, item.name
        )
        online.tell(lookup.character(carrier_id), told)


def show_variant(builder: Character, name: str) -> None:
    rights.buildable_dream_here(builder)
    variants.describe_as(builder.room, name)
    shown = variants.current(builder.room)
    called = f"the variant {shown.name}" if shown else "its usual description"
    online.tell(builder, notice("This room now shows {}.", called))
