"""A record that belongs to a typeclass object shares its id.

Change such a record only through its object (`character.record`), which keeps the one live copy.
"""

from world.records.models.asking import Motion, Question
from world.records.models.people import AccountRecord, CharacterRecord, Page
from world.records.models.places import DreamRecord, Exit, Guest, RoomRecord, Thing
from world.records.models.scenes import Entry, Scene, Stay, Timestop, TimestopMember, Witness

__all__ = [
    "AccountRecord",
    "CharacterRecord",
    "DreamRecord",
    "Entry",
    "Exit",
    "Guest",
    "Motion",
    "Page",
    "Question",
    "RoomRecord",
    "Scene",
    "Stay",
    "Thing",
    "Timestop",
    "TimestopMember",
    "Witness",
]
