"""Stores fights, and the NPCs that can be in them."""

from django.db import models

from world.records.models.base import Record
from world.records.models.groups import Group
from world.records.models.people import CharacterRecord
from world.records.models.places import RoomRecord


class Npc(Record):
    """An NPC as it stands in play. One with no `home` was brought in by a GM, and is in no plan."""

    room = models.ForeignKey(RoomRecord, models.PROTECT, null=True, help_text="Empty once removed.")
    home = models.ForeignKey(RoomRecord, models.PROTECT, null=True, related_name="+")
    built = models.JSONField(
        null=True, help_text="Its plan, as it was last built or first brought in."
    )
    name = models.TextField()
    description = models.TextField(default="")
    author = models.ForeignKey(
        CharacterRecord, models.SET_NULL, null=True, related_name="+", help_text="Of those words."
    )
    is_hidden = models.BooleanField(default=False)
    # Its sheet, and whose rules that was made under.
    group = models.ForeignKey(Group, models.PROTECT, null=True, related_name="+")
    rules = models.TextField(default="")
    data = models.JSONField(null=True, help_text="Its sheet.")
    is_automatic = models.BooleanField(default=True)
    is_sparring_partner = models.BooleanField(default=False, db_index=True)

    def is_under(self, group: Group | None) -> bool:
        """Whether what it has stored belongs to this Group, and to its present rules."""
        return (self.group_id, self.rules) == (
            (group.pk, group.terms.rules) if group else (None, "")
        )


class Fight(Record):
    room = models.ForeignKey(RoomRecord, models.PROTECT, related_name="+")
    group = models.ForeignKey(Group, models.PROTECT, related_name="+")
    rules = models.TextField()
    state = models.JSONField(help_text="The rule system's own, with every die that has fallen.")
    is_sparring = models.BooleanField()
    is_over = models.BooleanField(default=False)
    poses_owed = models.JSONField(default=list, help_text="The ids of the characters waited for.")
    poses_due = models.DateTimeField(null=True)

    # Kept by `world.fights.seats`.
    seated: "list[Combatant] | None" = None

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["room"], condition=models.Q(is_over=False), name="one_fight"
            )
        ]


class Combatant(Record):
    """A character or an NPC, in a fight."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="combatants")
    character = models.ForeignKey(CharacterRecord, models.PROTECT, null=True, related_name="+")
    npc = models.ForeignKey(Npc, models.PROTECT, null=True, related_name="+")
    side = models.PositiveSmallIntegerField()
    has_left = models.BooleanField(default=False)
    before = models.JSONField(null=True, help_text="The sheet to put back after sparring.")
    prompted = models.BigIntegerField(null=True, help_text="The serial of the wait last shown.")

    class Meta:
        ordering = ["id"]
