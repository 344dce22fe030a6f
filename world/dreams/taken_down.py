"""Hides the texts of whatever was in a room that has been taken down.

They stay in its plan, and are known by their words. So each shows again once its builder has
written it anew, and moving or renaming its thing does not bring it back.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from django.db.models import QuerySet
from msgspec.structs import replace

from world.records.models import RoomRecord, Takedown

if TYPE_CHECKING:
    from world.blueprint.plan import RoomPlan
    from world.core.protocols import Dream

_KEPT_AS = "taken down"


def blanks(room_id: int) -> dict[str, str]:
    return {"name": f"Room {room_id}", "description": ""}


def _of_rooms(rooms: QuerySet[RoomRecord]) -> QuerySet[Takedown]:
    return Takedown.objects.filter(kind="room", subject__in=rooms.values("pk"))


def shown(dream: Dream, text: str) -> str:
    """The text, or nothing if it is down."""
    if not text:
        return ""
    if _KEPT_AS not in dream.derived:
        downs = _of_rooms(RoomRecord.objects.filter(dream_id=dream.id))
        dream.derived[_KEPT_AS] = "\n".join(["", *downs.values_list("text", flat=True), ""])
    return "" if f"\n{text}\n" in dream.derived[_KEPT_AS] else text


def read_anew(dream: Dream) -> None:
    dream.derived.pop(_KEPT_AS, None)


def kept_down(dream: Dream, plan: RoomPlan) -> RoomPlan:
    """An older plan of a room, less its name and description if those have been taken down."""
    for down in _of_rooms(RoomRecord.objects.filter(dream_id=dream.id, key=plan.key)):
        for field, blank in blanks(down.subject).items():
            if getattr(plan, field) == down.kept.get(field):
                plan = replace(plan, **{field: blank})
    return plan
