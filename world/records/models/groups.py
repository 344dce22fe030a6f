"""Stores Groups, their members and their requests.

Each is also its own Continuity: what belongs to one is keyed by the Group.
"""

from functools import cached_property

import msgspec
from django.db import models

from world.records.models.base import Record
from world.records.models.people import CharacterRecord
from world.rules.charter import Terms


class Group(Record):
    name = models.TextField()
    key = models.TextField(unique=True)
    continuity = models.TextField(default="", help_text="Its name, if it has one of its own.")
    # The first world's Groups have no leader: staff lead them.
    leader = models.ForeignKey(CharacterRecord, models.PROTECT, null=True, related_name="+")
    is_by_invitation = models.BooleanField(default=False)
    is_taken_down = models.BooleanField(default=False)
    founded_at = models.DateTimeField()
    charter = models.JSONField()
    charter_version = models.PositiveIntegerField(default=1)
    questions = models.JSONField(default=list, help_text="What it asks of those who apply.")
    closed_at = models.DateTimeField(null=True)
    catalog_stamp = models.TextField(default="", help_text="New at each change to its catalog.")

    @cached_property
    def terms(self) -> Terms:
        return msgspec.convert(self.charter, Terms)

    def amend(self, terms: Terms) -> None:
        self.change(charter=msgspec.to_builtins(terms), charter_version=self.charter_version + 1)
        self.terms = terms


class Rank(Record):
    """A title that a Group gives some of its members."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="ranks", db_index=False)
    name = models.TextField()
    key = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "key"], name="one_rank_name")]


class FormerGroupName(Record):
    """It still means that Group, in links, locks and Dream files, and no other may take it."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="former_names")
    name = models.TextField()
    key = models.TextField(unique=True)


class Membership(Record):
    """A character's standing with a Group. They are a member once they have accepted a Charter."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships")
    character = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="memberships")
    is_invited = models.BooleanField(default=False)
    is_removed = models.BooleanField(default=False)
    is_gm = models.BooleanField(default=False)
    rank = models.ForeignKey(Rank, models.SET_NULL, null=True, related_name="holders")
    accepted_version = models.PositiveIntegerField(null=True)
    accepted_cool = models.PositiveSmallIntegerField(null=True)
    # Who the character is in this Continuity. These outlast their leaving the Group.
    short_description = models.TextField(default="")
    longname = models.TextField(default="")
    longname_is_public = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "character"], name="one_member")]


class Request(Record):
    """Something put to a Group's GMs or, with no Group, to staff."""

    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="requests")
    kind = models.TextField()
    author = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    text = models.TextField()
    dream = models.ForeignKey("DreamRecord", models.PROTECT, null=True, related_name="+")
    about = models.ForeignKey(CharacterRecord, models.PROTECT, null=True, related_name="+")
    evidence = models.JSONField(default=list, help_text="Log lines, copied when it was made.")
    # For a report on something published: what it is called, its kind and its id.
    label = models.TextField(default="")
    subject_kind = models.TextField(default="")
    subject = models.BigIntegerField(null=True)
    outcome = models.TextField(default="", help_text="Empty while it is open.")
    answer = models.TextField(default="")
    answered_by = models.ForeignKey(CharacterRecord, models.PROTECT, null=True, related_name="+")


class Act(Record):
    """Something done with a GM's or staff's authority."""

    actor = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    group = models.ForeignKey(Group, models.PROTECT, null=True, help_text="Empty for staff's.")
    at = models.DateTimeField()
    text = models.TextField()
    affected = models.ManyToManyField(CharacterRecord, related_name="acts")


class Consent(Record):
    asker = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    asked = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField()
    what = models.TextField()
    answer = models.TextField(default="waiting")
