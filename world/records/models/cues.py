"""Stores what the game knows of a cue besides its text, and the cues that are waiting."""

from django.db import models

from world.records.models.base import Record
from world.records.models.groups import Group
from world.records.models.people import CharacterRecord
from world.records.models.places import DreamRecord, RoomRecord


class CueRecord(Record):
    """It goes with the `Fitting` of the same room and key, and outlasts building steps."""

    dream = models.ForeignKey(DreamRecord, models.CASCADE, related_name="cues")
    room = models.ForeignKey(RoomRecord, models.CASCADE, related_name="+")
    key = models.TextField()
    digest = models.TextField(help_text="Of the text that its author and approval are for.")
    author = models.ForeignKey(CharacterRecord, models.PROTECT, null=True, related_name="+")
    approved_in = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="+")
    is_off = models.BooleanField(default=False)
    failure = models.TextField(default="", help_text="Why the game switched it off.")
    is_taken_down = models.BooleanField(default=False)


class PausedCue(Record):
    """A run that waits for a time, or for a visitor's answer."""

    cue = models.ForeignKey(CueRecord, models.CASCADE, related_name="pauses")
    room = models.ForeignKey(RoomRecord, models.CASCADE, related_name="+")
    visitor = models.ForeignKey(CharacterRecord, models.CASCADE, null=True, related_name="+")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="Null for a question.")
    is_asleep = models.BooleanField(default=False, help_text="Until someone is in the Dream.")
    state = models.JSONField()
