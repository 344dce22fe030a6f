"""Stores a Group's additions and changes to its rulebook's catalog."""

from django.db import models

from world.records.models.base import Record
from world.records.models.groups import Group
from world.records.models.people import CharacterRecord


class HouseEntry(Record):
    """Whoever changes one gives its Group a new `catalog_stamp`."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="+", db_index=False)
    # A Group that changes its rules, and changes back, finds its catalog as it left it.
    rules = models.TextField()
    kind = models.TextField()
    key = models.TextField()
    name = models.TextField()
    figures = models.JSONField(help_text="The values of its fields, where the book's differ.")
    is_hidden = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False)
    is_taken_down = models.BooleanField(default=False)
    author = models.ForeignKey(CharacterRecord, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["group", "rules", "kind", "key"], name="one_house_entry"
            )
        ]
