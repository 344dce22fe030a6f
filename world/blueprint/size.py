"""Measures how large a room can make a Dream file, so that whatever is built can be imported."""

import json

from msgspec import Struct
from msgspec.structs import astuple

from world.blueprint.plan import RoomPlan
from world.text.message import Refusal

FILE_LIMIT = 10_000_000
# The rest of a file is for the Dream's own name, summary and settings.
ROOMS_LIMIT = FILE_LIMIT - 10_000
# Around a heading's key, and around a value: its key, quotes and line ends.
_HEADING, _SETTING = 24, 28


def size_of(room: RoomPlan) -> int:
    """In bytes: never less than its export, even in ASCII with Windows line ends."""
    heading = _HEADING + len(room.key)

    def measure(value: object) -> int:
        if isinstance(value, str):
            # JSON escapes as TOML does. Folding adds under a quarter, and a line may need a code.
            return len(json.dumps(value)) * 5 // 4 + 5 * value.count("\n") + 10
        if isinstance(value, Struct):
            return heading + sum(_SETTING + measure(one) for one in astuple(value) if one)
        return sum(map(measure, value)) if isinstance(value, tuple) else 0

    return measure(room)


def too_large() -> Refusal:
    return Refusal(
        "That is more than one Dream can hold: its file has to fit in {} bytes. "
        "Build on in another, and join the two with `dream link`.",
        f"{FILE_LIMIT:,}",
    )
