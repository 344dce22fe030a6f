"""Writes a plan as a Dream file that survives being copied from a terminal and pasted back."""

from collections.abc import Iterator

from world.blueprint.plan import DreamPlan, ExitPlan, NpcPlan, RoomPlan, Thing, group_and_ranks
from world.text.toml.literals import fits, in_ascii, lines_of, literal

type _Setting = tuple[str, str | bool | tuple[str, ...]]

_FIRST_EXIT_KEYS = ("name", "aliases", "to", "hidden", "only", "only_group")


def write(plan: DreamPlan, *, ascii_only: bool = False) -> str:
    """The plan as TOML. `ascii_only` is for a client that could not show every character."""
    entry = "" if plan.entry == plan.rooms[0].key else plan.entry
    clock = [*lines_of(("timezone", plan.timezone * (plan.timezone != "UTC")))]
    clock += [f"clock_speed = {plan.clock_speed}"] * (plan.clock_speed != 1)
    lines = [
        f"format = {2 if clock or any(map(_needs_format_2, plan.rooms)) else 1}",
        *lines_of(("name", plan.name), ("summary", plan.summary), ("entry", entry)),
        *clock,
    ]
    for room in plan.rooms:
        lines += _room(room)
    text = "\n".join(lines) + "\n"
    return in_ascii(text) if ascii_only else text


def _needs_format_2(room: RoomPlan) -> bool:
    """A file has the lowest that holds it all, so an older Dreamhall refuses only what it must."""
    return bool(room.items or room.npcs or room.variants or room.cues or room.shop) or any(
        value for way in room.exits for key, value in _exit(way) if key not in _FIRST_EXIT_KEYS
    )


def _room(room: RoomPlan) -> Iterator[str]:
    yield from ("", f"[rooms.{room.key}]", *lines_of(("name", room.name)))
    if not room.ic:
        yield "ic = false"
    yield from lines_of(("description", room.description), ("shop", room.shop))
    exits = [_exit(way) for way in room.exits]
    brief = [f"  {_inline(settings)}," for settings in exits]
    if brief and all(map(fits, brief)):
        yield from ("exits = [", *brief, "]")
    else:
        yield from _tables(room, "exits", exits)
    yield from _tables(room, "details", [_thing(detail) for detail in room.details])
    yield from _tables(room, "props", [_thing(prop) for prop in room.props])
    yield from _tables(room, "items", [_thing(item) for item in room.items])
    yield from _tables(room, "npcs", [_npc(npc) for npc in room.npcs])
    yield from _tables(room, "variants", [_thing(variant) for variant in room.variants])
    yield from _tables(room, "cues", [[("name", c.name), ("text", c.text)] for c in room.cues])


def _exit(way: ExitPlan) -> list[_Setting]:
    group, ranks = group_and_ranks(way.only_group)
    return [
        ("name", way.name),
        ("aliases", way.aliases),
        ("to", way.to),
        ("hidden", way.hidden),
        ("only", way.only),
        ("only_group", group),
        ("only_ranks", ranks),
        ("door", way.door),
        ("key", way.key),
        ("description", way.description),
        ("tell", way.tell),
        ("leave", way.leave),
        ("arrive", way.arrive),
    ]


def _npc(npc: NpcPlan) -> list[_Setting]:
    return [*_thing(npc), ("hidden", npc.hidden), ("sheet", npc.sheet)]


def _thing(thing: Thing | NpcPlan) -> list[_Setting]:
    return [("name", thing.name), ("description", thing.description)]


def _tables(room: RoomPlan, field: str, items: list[list[_Setting]]) -> Iterator[str]:
    for settings in items:
        yield from ("", f"[[rooms.{room.key}.{field}]]", *lines_of(*settings))


def _inline(settings: list[_Setting]) -> str:
    pairs = (f"{key} = {literal(value)}" for key, value in settings if value)
    return f"{{ {', '.join(pairs)} }}"
