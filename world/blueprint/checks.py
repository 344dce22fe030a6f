"""Checks a room against the limits, alike for a builder in the game and for a Dream file."""

from world.blueprint.plan import (
    ALIASES_PER_EXIT,
    CUES_PER_ROOM,
    EXITS_PER_ROOM,
    ITEMS_PER_ROOM,
    KEYHOLDERS_PER_EXIT,
    LINE_LIMIT,
    NPCS_PER_ROOM,
    RANKS_PER_EXIT,
    THINGS_PER_ROOM,
    VARIANTS_PER_ROOM,
    WARES_PER_ROOM,
    ExitPlan,
    RoomPlan,
    group_and_ranks,
)
from world.text.clean import POST_LIMIT
from world.text.message import Refusal
from world.text.names import name_key, title
from world.text.toml.faults import at

_FITTINGS = (
    ("items", "an item", ITEMS_PER_ROOM),
    ("npcs", "an NPC", NPCS_PER_ROOM),
    ("variants", "a description", VARIANTS_PER_ROOM),
    ("cues", "a cue", CUES_PER_ROOM),
)


def check_room(room: RoomPlan) -> None:
    """Refuse a room that holds too much, or two things that answer to one name."""
    with at("name"):
        check_name(room.name, "a room")
    _check_description(room.description, room.name)
    with at("exits"):
        _check_exits(room)
    _check_things(room)
    _check_fittings(room)
    with at("shop"):
        if len(room.shop) > WARES_PER_ROOM:
            raise Refusal("A room's shop has at most {} wares.", WARES_PER_ROOM)
        for name in room.shop:
            check_name(name, "a ware")


def check_name(name: str, what: str) -> None:
    # `title` takes off one pair of quotes, and any in a stored name are part of it.
    title(f'"{name}"', what)


def _check_description(description: str, owner: str) -> None:
    if len(description) > POST_LIMIT:
        with at("description"):
            raise Refusal(
                "The description of {} has {} characters, and the limit is {}.",
                owner,
                f"{len(description):,}",
                f"{POST_LIMIT:,}",
            )


def _check_exits(room: RoomPlan) -> None:
    owners: dict[str, str] = {}

    def claim(name: str, way: ExitPlan) -> None:
        key = name_key(name)
        if key in owners:
            called = "" if name_key(owners[key]) == key else f" (an alias of {owners[key]})"
            raise Refusal(
                "{} already has an exit called {}{}. Choose another name.", room.name, name, called
            )
        owners[key] = way.name

    for position, way in enumerate(room.exits):
        with at(position):
            if position >= EXITS_PER_ROOM:
                raise Refusal("{} can have at most {} exits.", room.name, EXITS_PER_ROOM)
            _check_exit(way)
            with at("name"):
                claim(way.name, way)
            for number, alias in enumerate(way.aliases):
                with at("aliases", number):
                    check_name(alias, "an alias")
                    claim(alias, way)


def _check_exit(way: ExitPlan) -> None:
    with at("name"):
        check_name(way.name, "an exit")
    _check_description(way.description, way.name)
    for field in ("leave", "arrive", "tell"):
        with at(field):
            _check_line(getattr(way, field), way.name)
    if way.key:
        with at("key"):
            check_name(way.key, "a key")
            if not way.door:
                raise Refusal("The exit {} has a key, and no door for it to lock.", way.name)
    if len(way.aliases) > ALIASES_PER_EXIT:
        with at("aliases"):
            raise Refusal("The exit {} can have at most {} aliases.", way.name, ALIASES_PER_EXIT)
    if len(way.only) > KEYHOLDERS_PER_EXIT:
        with at("only"):
            raise Refusal(
                "The lock on {} can name at most {} characters. Lock it to a Group instead.",
                way.name,
                KEYHOLDERS_PER_EXIT,
            )
    for number, keyholder in enumerate(way.only):
        with at("only", number):
            check_name(keyholder, "a character")
    group, ranks = group_and_ranks(way.only_group)
    if way.only_group:
        with at("only_group"):
            check_name(group, "a Group")
    if len(ranks) > RANKS_PER_EXIT:
        with at("only_ranks"):
            raise Refusal("The lock on {} can name at most {} ranks.", way.name, RANKS_PER_EXIT)


def _check_things(room: RoomPlan) -> None:
    kinds: dict[str, str] = {}
    shelves = (("details", "a detail", room.details), ("props", "a prop", room.props))
    for field, kind, things in shelves:
        for position, thing in enumerate(things):
            with at(field, position):
                if len(kinds) >= THINGS_PER_ROOM:
                    raise Refusal(
                        "{} can have at most {} props and details in all.",
                        room.name,
                        THINGS_PER_ROOM,
                    )
                with at("name"):
                    check_name(thing.name, kind)
                    if (key := name_key(thing.name)) in kinds:
                        raise Refusal(
                            "{} already has {} called {}. Choose another name.",
                            room.name,
                            kinds[key],
                            thing.name,
                        )
                kinds[key] = kind
                _check_description(thing.description, thing.name)


def _check_line(line: str, way: str) -> None:
    if len(line) > LINE_LIMIT or "\n" in line:
        raise Refusal(
            "What the exit {} says is one line of at most {} characters.", way, LINE_LIMIT
        )


def _check_fittings(room: RoomPlan) -> None:
    for field, kind, most in _FITTINGS:
        keys = set()
        for position, one in enumerate(getattr(room, field)):
            with at(field, position):
                if position >= most:
                    raise Refusal("{} can have at most {} {}.", room.name, most, field)
                with at("name"):
                    check_name(one.name, kind)
                    if name_key(one.name) in keys:
                        raise Refusal(
                            "{} already has {} called {}. Choose another name.",
                            room.name,
                            kind,
                            one.name,
                        )
                keys.add(name_key(one.name))
                _check_description(one.text if field == "cues" else one.description, one.name)
