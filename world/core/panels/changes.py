"""Says how a panel's lists have changed, in less than it takes to send them again."""

from typing import Any

import msgspec

from world.text.events import Changed, Splice

# Those that list everyone in a room.
_PANELS = ("Room", "Order")
_LEAST_BYTES = 500


def between(panel: str, old: bytes, new: bytes) -> bytes | None:
    """The JSON of a `Changed`, unless the whole panel is the better thing to send."""
    if panel not in _PANELS or len(new) < _LEAST_BYTES:
        return None
    before, after = msgspec.json.decode(old), msgspec.json.decode(new)
    fields = [name for name in after if before[name] != after[name]]
    if not all(isinstance(after[name], list) for name in fields):
        return None
    splices = (_splice(name, before[name], after[name]) for name in fields)
    json = msgspec.json.encode(Changed(panel, tuple(splices)))
    return json if len(json) < len(new) else None


def _splice(field: str, old: list[Any], new: list[Any]) -> Splice:
    start = _alike(old, new)
    end = _alike(old[start:][::-1], new[start:][::-1])
    return Splice(field, start, len(old) - start - end, tuple(new[start : len(new) - end]))


def _alike(one: list[Any], other: list[Any]) -> int:
    """How many items they begin with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (this, that) in pairs if this != that), min(len(one), len(other)))
