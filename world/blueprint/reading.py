"""Reads a Dream file into a plan, or refuses it with the line and the cause."""

from collections.abc import Callable, Collection
from typing import cast

from world.blueprint import doorways, size
from world.blueprint.checks import check_name, check_room
from world.blueprint.keys import KEY_LIMIT, is_room_key, room_key
from world.blueprint.plan import (
    FASTEST_CLOCK,
    NPCS_PER_DREAM,
    RANKS_PER_EXIT,
    SUMMARY_LIMIT,
    CuePlan,
    Door,
    DreamPlan,
    ExitPlan,
    NpcPlan,
    RoomPlan,
    Thing,
    rank_lock,
)
from world.text import zones
from world.text.message import Refusal
from world.text.names import name_key
from world.text.toml.faults import Fault, at, on_line, quoted
from world.text.toml.fields import Fields, suggestion
from world.text.toml.outline import Outline
from world.text.toml.syntax import parse, text_of
from world.text.wording import count

# The newest that can be read. `writing` says what needs 2.
FORMAT = 2
SIZE_LIMIT = size.FILE_LIMIT

_DREAM_KEYS = ("format", "name", "summary", "entry", "timezone", "clock_speed", "rooms")
_ROOM_KEYS = (
    "name",
    "description",
    "ic",
    "exits",
    "details",
    "props",
    "items",
    "npcs",
    "variants",
    "cues",
    "shop",
)
_EXIT_KEYS = (
    *("name", "to", "aliases", "hidden", "only", "only_group", "only_ranks"),
    *("description", "leave", "arrive", "tell", "door", "key"),
)
_NPC_KEYS = ("name", "description", "hidden", "sheet")
_DOORS = ("open", "closed", "locked")
_THING_KEYS = ("name", "description")


def read(
    source: bytes | str, *, room_limit: int = 500, check: Callable[[DreamPlan], object] = bool
) -> DreamPlan:
    """`check` may refuse the plan, and a `Fault` of its is given a line too."""
    outline = Outline(_text_of(source))
    document = parse(outline)
    try:
        with at():
            plan = _dream(document, room_limit)
            check(plan)
    except Fault as fault:
        raise on_line(outline.line_of(fault.path), fault) from None
    return plan


def _text_of(source: bytes | str) -> str:
    length = len(source)
    if isinstance(source, str) and length <= SIZE_LIMIT:
        length = len(source.encode(errors="replace"))
    if length > SIZE_LIMIT:
        raise Refusal(
            "A Dream file has at most {} bytes, and that has more. Split the Dream in two.",
            f"{SIZE_LIMIT:,}",
        )
    return text_of(source)


def _dream(document: dict[str, object], room_limit: int) -> DreamPlan:
    # First, since a newer format may well have keys that we do not know.
    with at("format"):
        _check_format(document.get("format"))
    fields = Fields(document, "a Dream", _DREAM_KEYS)
    name, summary = fields.required("name"), fields.line("summary")
    with at("name"):
        check_name(name, "a Dream")
    if len(summary) > SUMMARY_LIMIT:
        with at("summary"):
            raise Refusal(
                "The summary has {} characters, and the limit is {}.", len(summary), SUMMARY_LIMIT
            )
    tables = fields.tables("rooms")
    with at("rooms"):
        rooms = _rooms(tables, room_limit)
    entry = _destination(fields, "entry", tables) if fields.has("entry") else rooms[0].key
    if sum(len(room.npcs) for room in rooms) > NPCS_PER_DREAM:
        with at("rooms"):
            raise Refusal("A Dream has at most {} NPCs.", NPCS_PER_DREAM)
    with at("clock_speed"):
        speed = _clock_speed(document.get("clock_speed", 1))
    return DreamPlan(name, entry, rooms, summary, timezone=_zone(fields), clock_speed=speed)


def _zone(fields: Fields) -> str:
    typed = "_".join(fields.line("timezone").lower().split()) or "utc"
    known = {name.lower(): name for name in zones.names()}
    if typed not in known:
        with at("timezone"):
            raise Refusal('{} is no time zone. One looks like "Europe/Paris".', quoted(typed))
    return known[typed]


def _clock_speed(speed: object) -> int:
    if type(speed) is not int or not 1 <= speed <= FASTEST_CLOCK:
        raise Refusal(
            "The clock's speed is a whole number from 1 to {}, with no quotes.", FASTEST_CLOCK
        )
    return speed


def _check_format(number: object) -> None:
    if number is None:
        raise Refusal("A Dream file starts with the line `format = 1`.")
    if type(number) is not int or number < 1:
        raise Refusal("The format is a whole number with no quotes: `format = 1`.")
    if number > FORMAT:
        raise Refusal(
            "This file was made by a newer Dreamhall: it is format {}, and this one reads "
            "format {}. Upgrade Dreamhall to read it.",
            number,
            FORMAT,
        )


def _rooms(tables: dict[str, object], limit: int) -> tuple[RoomPlan, ...]:
    if not tables:
        raise Refusal("A Dream needs at least one room, under a heading such as `[rooms.hall]`.")
    by_name: dict[str, RoomPlan] = {}
    filled = 0
    for key, table in tables.items():
        with at(key):
            if len(by_name) >= limit:
                raise Refusal(
                    "A Dream here has at most {}, and this one has {}.",
                    count(limit, "room"),
                    f"{len(tables):,}",
                )
            room = _room(key, table, tables)
            if (filled := filled + size.size_of(room)) > size.ROOMS_LIMIT:
                raise size.too_large()
            namesake = by_name.setdefault(name_key(room.name), room)
            if namesake is not room:
                with at("name"):
                    raise Refusal(
                        "The room {} is already called {}. Choose another name.",
                        namesake.key,
                        namesake.name,
                    )
    rooms = tuple(by_name.values())
    doorways.check_dream(rooms)
    return rooms


def _room(key: str, table: object, keys: Collection[str]) -> RoomPlan:
    if not is_room_key(key):
        raise Refusal(
            "A room's key is up to {} letters (a to z), digits and hyphens. For {}, try {}.",
            KEY_LIMIT,
            quoted(key),
            room_key(key, keys),
        )
    fields = Fields(table, f"the room {key}", _ROOM_KEYS)
    room = RoomPlan(
        key=key,
        name=fields.required("name"),
        description=fields.paragraphs("description"),
        ic=fields.switch("ic", default=True),
        exits=fields.each("exits", lambda item: _exit(item, keys)),
        details=fields.each("details", lambda item: _thing(item, "a detail")),
        props=fields.each("props", lambda item: _thing(item, "a prop")),
        items=fields.each("items", lambda item: _thing(item, "an item")),
        npcs=fields.each("npcs", _npc),
        variants=fields.each("variants", lambda item: _thing(item, "a variant")),
        cues=fields.each("cues", _cue),
        shop=fields.lines("shop"),
    )
    check_room(room)
    return room


def _exit(table: object, keys: Collection[str]) -> ExitPlan:
    fields = Fields(table, "an exit", _EXIT_KEYS)
    return ExitPlan(
        name=fields.required("name"),
        to=_destination(fields, "to", keys),
        aliases=fields.lines("aliases"),
        hidden=fields.switch("hidden", default=False),
        only=fields.lines("only"),
        only_group=_group_lock(fields),
        description=fields.paragraphs("description"),
        leave=fields.line("leave"),
        arrive=fields.line("arrive"),
        tell=fields.line("tell"),
        door=_door(fields),
        key=fields.line("key"),
    )


def _door(fields: Fields) -> Door:
    door = fields.line("door").lower()
    if door and door not in _DOORS:
        with at("door"):
            raise Refusal('A door is "open", "closed" or "locked", and not {}.', quoted(door))
    return cast(Door, door)


def _group_lock(fields: Fields) -> str:
    group, ranks = fields.line("only_group"), fields.lines("only_ranks")
    if group:
        with at("only_group"):
            check_name(group, "a Group")
    if fields.has("only_ranks"):
        with at("only_ranks"):
            if not (group and ranks):
                raise Refusal("A lock by rank needs at least one rank, and `only_group` too.")
            for rank in ranks[: RANKS_PER_EXIT + 1]:
                check_name(rank, "a rank")
    return rank_lock(group, ranks)


def _thing(table: object, what: str) -> Thing:
    fields = Fields(table, what, _THING_KEYS)
    return Thing(fields.required("name"), fields.paragraphs("description"))


def _npc(table: object) -> NpcPlan:
    fields = Fields(table, "an NPC", _NPC_KEYS)
    return NpcPlan(
        fields.required("name"),
        fields.paragraphs("description"),
        fields.switch("hidden", default=False),
        fields.line("sheet"),
    )


def _cue(table: object) -> CuePlan:
    fields = Fields(table, "a cue", ("name", "text"))
    name = fields.required("name")
    fields.required("text")
    return CuePlan(name, fields.paragraphs("text"))


def _destination(fields: Fields, field: str, keys: Collection[str]) -> str:
    key = fields.required(field).lower()
    if key not in keys:
        advice = suggestion(key, list(filter(is_room_key, keys)))
        with at(field):
            raise Refusal(
                "No room has the key {}.{}",
                quoted(key),
                advice or " A room's key is the KEY in its [rooms.KEY] heading.",
            )
    return key
