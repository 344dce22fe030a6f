"""Accounts, characters, and their private words."""

from django.db import models

from world.records.models.base import Record


class AccountRecord(Record):
    account = models.OneToOneField("accounts.AccountDB", models.CASCADE, primary_key=True)
    is_staff = models.BooleanField(default=False)
    screen_reader = models.BooleanField(default=False)
    # Left empty, these three follow what the client reports.
    colour = models.BooleanField(null=True)
    width = models.PositiveSmallIntegerField(null=True)
    encoding = models.TextField(default="")
    sees_emitters = models.BooleanField(default=False)
    wants_nudges = models.BooleanField(default=False)


class CharacterRecord(Record):
    character = models.OneToOneField("objects.ObjectDB", models.CASCADE, primary_key=True)
    account = models.ForeignKey(AccountRecord, models.PROTECT, related_name="characters")
    name = models.TextField()
    key = models.TextField(unique=True)
    description = models.TextField(default="")
    last_seen = models.DateTimeField(null=True)
    last_room = models.ForeignKey("RoomRecord", models.SET_NULL, null=True, related_name="+")
    waiting_for = models.ForeignKey("RoomRecord", models.SET_NULL, null=True, related_name="+")
    # Set while the character stays in the room without a player.
    link_lost_at = models.DateTimeField(null=True, db_index=True)
    # Entries with a higher id have not been shown to the player.
    missed_after = models.BigIntegerField(null=True)
    draft = models.TextField(default="")
    draft_command = models.TextField(default="")


class Page(Record):
    """One recipient's copy of a page."""

    sender = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    recipient = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    addressed_to = models.JSONField(help_text="The names of all its recipients.")
    form = models.TextField()
    text = models.TextField()
    at = models.DateTimeField()
    is_delivered = models.BooleanField()

    class Meta:
        indexes = [
            models.Index(
                fields=["recipient"], condition=models.Q(is_delivered=False), name="kept_pages"
            )
        ]
