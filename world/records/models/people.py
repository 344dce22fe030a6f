"""Stores accounts, characters, bans, pages and read marks."""

from typing import Any

from django.db import models

from world.records.models.base import Record


class AccountRecord(Record):
    account = models.OneToOneField("accounts.AccountDB", models.CASCADE, primary_key=True)
    is_staff = models.BooleanField(default=False, db_index=True)
    screen_reader = models.BooleanField(default=False)
    # Left empty, these four follow what the client reports.
    colour = models.BooleanField(null=True)
    colour_depth = models.PositiveSmallIntegerField(null=True, help_text="In bits: 4, 8 or 24.")
    width = models.PositiveSmallIntegerField(null=True)
    encoding = models.TextField(default="")
    timezone = models.TextField(default="UTC", help_text="An IANA name, as Europe/Paris.")
    sees_emitters = models.BooleanField(default=False)
    wants_nudges = models.BooleanField(default=False)
    holds_channels = models.BooleanField(default=False)
    is_adult = models.BooleanField(default=False)
    shows_typing = models.BooleanField(default=True)
    sees_portraits = models.BooleanField(default=True)
    sees_emphasis = models.BooleanField(default=True)
    sees_ambient = models.BooleanField(default=True)
    reads_fights_briefly = models.BooleanField(default=False)
    # The row stays, with nothing of the person in it, for the logs that others were part of.
    deleted_at = models.DateTimeField(null=True)
    muted_until = models.DateTimeField(null=True)
    ignores: "models.ManyToManyField[CharacterRecord, Any]" = models.ManyToManyField(
        "CharacterRecord", related_name="+"
    )

    class Meta:
        indexes = [
            models.Index(
                fields=["account"],
                condition=models.Q(deleted_at__isnull=False),
                name="deleted_accounts",
            )
        ]


class Address(Record):
    """A network address that an account has played from."""

    account = models.ForeignKey(AccountRecord, models.CASCADE, related_name="addresses")
    address = models.TextField(db_index=True)
    last_used = models.DateTimeField()


class Ban(Record):
    """Of an account, or of an address."""

    account = models.ForeignKey(AccountRecord, models.CASCADE, null=True, related_name="+")
    address = models.TextField(default="")
    label = models.TextField(help_text="The name or address that staff gave.")
    until = models.DateTimeField(db_index=True)
    reason = models.TextField()


class CharacterRecord(Record):
    character = models.OneToOneField("objects.ObjectDB", models.CASCADE, primary_key=True)
    account = models.ForeignKey(AccountRecord, models.PROTECT, related_name="characters")
    name = models.TextField()
    key = models.TextField(unique=True)
    description = models.TextField(default="")
    about = models.TextField(default="", help_text="An OOC note, shown by finger.")
    pronouns = models.TextField(default="")
    has_profile = models.BooleanField(default=False, help_text="Whether the site shows it.")
    is_adult = models.BooleanField(default=False)
    is_child = models.BooleanField(default=False, help_text="Whether any of its sheets says so.")
    # Each of these two is a note, perhaps empty, while it is on.
    seeking = models.TextField(null=True)
    away = models.TextField(null=True)
    watches = models.ManyToManyField("self", symmetrical=False, related_name="watchers")
    held_from = models.BigIntegerField(null=True, help_text="The first channel line held back.")
    last_seen = models.DateTimeField(null=True)
    last_room = models.ForeignKey("RoomRecord", models.SET_NULL, null=True, related_name="+")
    waiting_for = models.ForeignKey("RoomRecord", models.SET_NULL, null=True, related_name="+")
    following = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    # Set while the character stays in the room without a player.
    link_lost_at = models.DateTimeField(null=True, db_index=True)
    draft = models.TextField(default="")
    draft_command = models.TextField(default="")


class Page(Record):
    """One recipient's copy of a page."""

    sender = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    recipient = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    addressed_to = models.JSONField(help_text="The names of all its recipients.")
    party = models.TextField(default="", help_text="Its sender's and recipients' ids: 3,7,12.")
    form = models.TextField()
    text = models.TextField()
    at = models.DateTimeField()
    # True once its recipient has read it.
    is_delivered = models.BooleanField()
    # To its sender, a blocked page looks like any other.
    is_blocked = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["recipient"], condition=models.Q(is_delivered=False), name="kept_pages"
            ),
            models.Index(fields=["party", "id"], name="pages_of_a_party"),
        ]


class KeptNotice(Record):
    """News from the game that its character has yet to read."""

    character = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="+")
    sender = models.ForeignKey(CharacterRecord, models.CASCADE, null=True, related_name="+")
    at = models.DateTimeField()
    spans = models.JSONField()


class ReadMark(Record):
    """A character has read a conversation as far as the row whose id is `position`."""

    character = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="+", db_index=False)
    conversation = models.TextField()
    position = models.BigIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "conversation"], name="one_read_mark")
        ]


class Receipt(Record):
    """The id that a client gave to a line which has been run, so that it never runs again."""

    character = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="+", db_index=False)
    line_id = models.TextField()
    at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["character", "line_id"], name="one_receipt")]


class ReplacedText(Record):
    """A description or a draft that its writer has since written over."""

    character = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="+")
    kind = models.TextField()
    text = models.TextField()
    at = models.DateTimeField()
