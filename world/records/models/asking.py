"""Stores questions that wait for a yes or a no."""

from django.db import models

from world.records.models.base import Record
from world.records.models.people import CharacterRecord
from world.records.models.places import RoomRecord


class Question(Record):
    character = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="questions")
    asker = models.ForeignKey(CharacterRecord, models.CASCADE, null=True, related_name="+")
    number = models.PositiveIntegerField(help_text="What the player types after yes or no.")
    kind = models.TextField()
    subject = models.BigIntegerField(help_text="The id of what it is about; its kind says of what.")
    text = models.TextField()
    details = models.JSONField(default=dict)
    # From someone ignored: never shown, it lapses like any other, so the asker learns nothing.
    is_blocked = models.BooleanField(default=False)
    lapses_at = models.DateTimeField(db_index=True)

    class Meta:
        ordering = ["number"]
        indexes = [models.Index(fields=["kind", "subject"], name="questions_about")]


class Motion(Record):
    """Something that happens once everyone asked has said yes."""

    kind = models.TextField()
    room = models.ForeignKey(RoomRecord, models.CASCADE, related_name="+")
    proposer = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="+")
    question = models.TextField()
    details = models.JSONField(default=dict)
