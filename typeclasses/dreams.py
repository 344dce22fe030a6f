from functools import cached_property
from typing import TYPE_CHECKING

from typeclasses.objects import Object
from world.play import lookup
from world.records.models import DreamRecord

if TYPE_CHECKING:
    from typeclasses.rooms import Room


class Dream(Object):
    """A place of one or more rooms, with an owner who says who comes in."""

    @cached_property
    def record(self) -> DreamRecord:
        return DreamRecord.objects.get(pk=self.id)

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def entry(self) -> "Room":
        assert self.record.entry_id is not None
        return lookup.room(self.record.entry_id)
