"""Defines `Dream`: a set of rooms with one owner."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from typeclasses.objects import Object, Recorded
from world.core import lookup
from world.records.models import CharacterRecord, DreamRecord, Group

if TYPE_CHECKING:
    from world.core.protocols import Character, Room


class Dream(Recorded, Object):
    """A place of one or more rooms, with an owner who says who comes in."""

    @cached_property
    def record(self) -> DreamRecord:
        return DreamRecord.objects.get(pk=self.id)

    @cached_property
    def derived(self) -> dict[str, Any]:
        """What features have worked out from its rows, by name. A rollback empties it."""
        return {}

    @property
    def name(self) -> str:
        return self.record.name

    @property
    def group(self) -> Group | None:
        """The Group whose seal it bears, and so the Continuity that it is in."""
        return lookup.group(self.record.group_id) if self.record.group_id else None

    @property
    def occupants(self) -> "list[Character]":
        inside = CharacterRecord.objects.filter(character__db_location__roomrecord__dream=self.id)
        return [lookup.character(pk) for pk in inside.values_list("pk", flat=True)]

    @property
    def entry(self) -> "Room":
        assert self.record.entry_id is not None
        return lookup.room(self.record.entry_id)
