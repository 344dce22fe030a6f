"""Stores scenes, their entries, and who was present for them."""

from functools import cached_property

from django.db import models

from world.records.models.base import Record
from world.records.models.people import AccountRecord, CharacterRecord
from world.records.models.places import RoomRecord


class Scene(Record):
    room = models.ForeignKey(RoomRecord, models.PROTECT, related_name="scenes")
    place = models.TextField(help_text="The room's name when the scene opened.")
    group = models.ForeignKey("Group", models.PROTECT, null=True, related_name="+")
    title = models.TextField(default="")
    opened_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    had_serendipity = models.BooleanField(default=False)
    minute_began = models.BigIntegerField(
        default=0, help_text="The entry before this round of poses."
    )
    is_shared = models.BooleanField(default=False, db_index=True)
    is_hidden = models.BooleanField(
        default=False, help_text="It holds only whispers and the like, so the room is not told."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["room"], condition=models.Q(ended_at=None), name="one_open_scene"
            )
        ]

    @cached_property
    def witness_ids(self) -> set[int]:
        return set(self.witnesses.values_list("character_id", flat=True))

    @cached_property
    def story_witness_ids(self) -> set[int]:
        return set(self.witnesses.filter(saw_story=True).values_list("character_id", flat=True))


class Witness(Record):
    """Someone who was there for some of a scene."""

    scene = models.ForeignKey(Scene, models.CASCADE, related_name="witnesses")
    character = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+", db_index=False)
    saw_story = models.BooleanField(
        default=True, help_text="Not only whispers, so it is not shared without their agreement."
    )
    agrees_to_share = models.BooleanField(default=False, help_text="As much as they saw of it.")
    agrees_to_all = models.BooleanField(
        default=False, help_text="They agreed once it had ended, and they could read all of it."
    )
    changes_read = models.IntegerField(
        default=0, help_text="How many of the changes to its story they have been shown."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["scene", "character"], name="one_witness")]
        indexes = [models.Index(fields=["character", "scene"], name="scenes_witnessed")]


class Entry(Record):
    """One thing said, done, rolled or ruled in a room. Ids rise with time."""

    class Kind(models.TextChoices):
        SPEECH = "speech"
        EMIT = "emit"
        WHISPER = "whisper"
        OOC = "ooc"
        ROLL = "roll"
        SERENDIPITY = "serendipity"
        TIMESTOP = "timestop"
        RETCON = "retcon"
        TYPO = "typo"
        VETO = "veto"
        RULING = "ruling"
        TIME = "time"
        CHECK = "check"
        THEFT = "theft"
        HEALTH = "health"
        FIGHT = "fight"
        GEAR = "gear"
        INTRODUCTION = "introduction"
        CUE = "cue"
        PEMIT = "pemit"

    room = models.ForeignKey(RoomRecord, models.PROTECT, related_name="+")
    scene = models.ForeignKey(Scene, models.PROTECT, null=True, related_name="entries")
    author = models.ForeignKey(CharacterRecord, models.PROTECT, null=True, related_name="+")
    author_name = models.TextField(default="")
    at = models.DateTimeField()
    kind = models.TextField()
    form = models.TextField()
    text = models.TextField()
    is_ic = models.BooleanField()
    is_struck = models.BooleanField(default=False)
    audience = models.JSONField(null=True, help_text="Character ids, if not the whole room.")
    details = models.JSONField(null=True, help_text="The dice that fell, a text before its typo...")


class LogChange(Record):
    """A new title, summary or content notes for a log, or new words for one of its posts."""

    class Part(models.TextChoices):
        TITLE = "title"
        SUMMARY = "summary"
        NOTES = "content notes"
        POST = "post"

    scene = models.ForeignKey(Scene, models.PROTECT, related_name="changes")
    entry = models.ForeignKey(Entry, models.PROTECT, null=True, related_name="+")
    author = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    part = models.TextField()
    before = models.TextField()
    text = models.TextField()


class Stay(Record):
    """A character was in a room for the entries with ids above `after`, up to `until`."""

    character = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="+", db_index=False)
    room = models.ForeignKey(RoomRecord, models.PROTECT, related_name="+")
    after = models.BigIntegerField()
    until = models.BigIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["character", "room", "after"], name="stays"),
            models.Index(fields=["character", "until"], name="latest_stays"),
        ]


class Erasure(Record):
    """How far the erasing of a deleted account's scenes and pages has got."""

    account = models.OneToOneField(AccountRecord, models.CASCADE, related_name="erasure")
    last_scene = models.BigIntegerField(default=0)
    is_done = models.BooleanField(default=False)


class Timestop(Record):
    """It runs, then has ended while those inside slip away, and then is lifted."""

    room = models.ForeignKey(RoomRecord, models.PROTECT, related_name="+")
    caller = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    called_at = models.DateTimeField()
    renewed_at = models.DateTimeField(null=True)
    runs_until = models.DateTimeField()
    was_warned = models.BooleanField(default=False)
    ended_at = models.DateTimeField(null=True)
    is_lifted = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["room"], condition=models.Q(is_lifted=False), name="one_timestop"
            )
        ]


class TimestopMember(Record):
    timestop = models.ForeignKey(Timestop, models.CASCADE, related_name="members")
    character = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="+")
    wants_end = models.BooleanField(default=False)
    wants_renewal = models.BooleanField(default=False)
