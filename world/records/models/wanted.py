"""Stores calls for partners."""

from datetime import timedelta

from django.db import models

from world.records.models.base import Record
from world.records.models.groups import Group
from world.records.models.people import CharacterRecord


class Call(Record):
    """Its number is random and it has only dates, so nothing shows two being written together."""

    number = models.IntegerField(primary_key=True)
    caller = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="+")
    text = models.TextField()
    pace = models.DurationField(default=timedelta(days=3))
    plays_from = models.PositiveSmallIntegerField(null=True, help_text="An hour, in UTC.")
    plays_until = models.PositiveSmallIntegerField(null=True)
    is_open = models.BooleanField(default=True)
    changed_on = models.DateField(help_text="When it was written, renewed or closed, in UTC.")

    class Meta:
        indexes = [models.Index(fields=["is_open", "changed_on"], name="open_calls")]
