"""Builds a Dream from a file's plan a few rooms at a time, so that play goes on meanwhile.

Until its last step the Dream is a deleted one with no name, which nobody can see or restore. If
that step never comes, `deleting` clears it out.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import batched

from world.blueprint import reading
from world.blueprint.plan import DreamPlan
from world.core import clock, configured, departed, lookup
from world.core.events import publish
from world.dreams import dreams, plans
from world.dreams.events import Built, ReadingFile
from world.text.message import Refusal
from world.text.names import name_key

_ROOMS_A_STEP = 8


def read(source: bytes | str) -> DreamPlan:
    """For a thread, since a large file takes seconds."""
    most = configured.limits().rooms_per_dream
    return reading.read(source, room_limit=most, check=lambda plan: publish(ReadingFile(plan)))


class Import:
    def __init__(self, owner_id: int, plan: DreamPlan) -> None:
        self._owner_id, self._plan = owner_id, plan
        self._steps = self._build()
        # Known after the last step. The name is the plan's, unless that was taken.
        self.name, self.entry_id = "", 0

    def step(self) -> bool:
        """Whether that was the last. Each needs a transaction, and none may follow a failure."""
        return next(self._steps, True)

    def _build(self) -> Iterator[bool]:
        plan, began = self._plan, clock.now()
        dreams.check_quota(lookup.character(self._owner_id))
        pk = plans.new_dream(owner_id=self._owner_id, deleted_at=began).id
        ids: dict[str, int] = {}
        batches = list(batched(plan.rooms, _ROOMS_A_STEP))
        for rooms in batches:
            plans.make_rooms(lookup.dream(pk), rooms, ids)
            # Thousands of rooms that nobody is in would lengthen the garbage collector's pauses.
            for room in rooms:
                lookup.room(ids[room.key]).flush_from_cache(force=True)
            yield False
        for rooms in batches:
            plans.furnish_rooms(rooms, ids)
            plans.fit_rooms(pk, rooms, ids)
            yield False
        owner = lookup.character(self._owner_id)
        if clock.now() - began >= dreams.TIME_TO_IMPORT or departed.has_left(owner):
            raise Refusal("The import was cut short, and made nothing. Try it again.")
        dreams.check_standing_quota(owner)
        self.name, self.entry_id = dreams.free_name(owner, plan.name), ids[plan.entry]
        lookup.dream(pk).record.change(
            name=self.name,
            key=name_key(self.name),
            summary=plan.summary,
            timezone=plan.timezone,
            clock_speed=plan.clock_speed,
            entry_id=self.entry_id,
            deleted_at=None,
        )
        publish(Built(lookup.dream(pk)))
