"""Dreams and what is built in them."""

from django.db import models

from world.records.models.base import Record
from world.records.models.people import CharacterRecord


class DreamRecord(Record):
    dream = models.OneToOneField("objects.ObjectDB", models.CASCADE, primary_key=True)
    name = models.TextField()
    key = models.TextField(db_index=True)
    summary = models.TextField(default="")
    # The first world has no owner: staff look after it.
    owner = models.ForeignKey(CharacterRecord, models.PROTECT, null=True, related_name="dreams")
    starter = models.TextField(null=True, unique=True, help_text="The file it was laid down from.")
    entry = models.ForeignKey("RoomRecord", models.PROTECT, null=True, related_name="+")
    is_open = models.BooleanField(default=False)
    allows_emits = models.BooleanField(default=True)


class Guest(Record):
    dream = models.ForeignKey(DreamRecord, models.CASCADE, related_name="guests")
    character = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="invitations")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dream", "character"], name="one_guest")]


class RoomRecord(Record):
    room = models.OneToOneField("objects.ObjectDB", models.CASCADE, primary_key=True)
    dream = models.ForeignKey(DreamRecord, models.PROTECT, related_name="rooms")
    key = models.TextField()
    name = models.TextField()
    description = models.TextField(default="")
    is_ic = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dream", "key"], name="one_room_key")]


class Exit(Record):
    room = models.ForeignKey(RoomRecord, models.CASCADE, related_name="exits")
    destination = models.ForeignKey(RoomRecord, models.CASCADE, related_name="entrances")
    name = models.TextField()
    aliases = models.JSONField(default=list)

    class Meta:
        ordering = ["id"]

    @property
    def names(self) -> list[str]:
        return [self.name, *self.aliases]


class Thing(Record):
    """A prop, which `look` lists, or a detail, which must be looked for."""

    room = models.ForeignKey(RoomRecord, models.CASCADE, related_name="things")
    name = models.TextField()
    description = models.TextField(default="")
    is_prop = models.BooleanField()
    # A prop found by Serendipity lasts as long as its scene.
    scene = models.ForeignKey("Scene", models.CASCADE, null=True, related_name="props")

    class Meta:
        ordering = ["id"]
