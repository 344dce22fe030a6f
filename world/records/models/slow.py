"""Stores slow scenes and their casts."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal

from django.db import models

from world.records.models.base import Record
from world.records.models.people import CharacterRecord
from world.records.models.places import DreamRecord, RoomRecord
from world.records.models.scenes import Scene

SHELVED_AFTER = timedelta(days=60)

type SlowState = Literal["open", "shelved", "ended"]


def slow_state(last_post_at: datetime, now: datetime, *, is_over: bool) -> SlowState:
    """Nothing is stored to say that a scene is shelved, and so the next post wakes it."""
    return "ended" if is_over else "shelved" if last_post_at <= now - SHELVED_AFTER else "open"


class SlowScene(Record):
    """Change it only through `room.slow` of its stage, which holds the one live copy."""

    scene = models.OneToOneField(Scene, models.PROTECT, primary_key=True, related_name="slow")
    stage = models.OneToOneField(RoomRecord, models.PROTECT, related_name="+")
    origin = models.ForeignKey(
        DreamRecord, models.PROTECT, related_name="+", help_text="Its bans hold at the door."
    )
    host = models.ForeignKey(CharacterRecord, models.PROTECT, related_name="+")
    pace = models.DurationField(default=timedelta(days=3))
    is_open = models.BooleanField(default=False, help_text="Its Group may join or read along.")
    is_over = models.BooleanField(default=False)
    last_post_at = models.DateTimeField()
    turn_lapses_at = models.DateTimeField(null=True, db_index=True)
    withheld = models.JSONField(
        default=dict,
        help_text="The last entry of each who wrote live, and has not joined.",
    )

    class Meta:
        indexes = [models.Index(fields=["is_open", "last_post_at"], name="open_slow_scenes")]

    @cached_property
    def members(self) -> dict[int, "CastMember"]:
        """By their characters' ids, in the order in which they came."""
        return {one.character_id: one for one in self.cast.order_by("id")}

    @property
    def player_ids(self) -> list[int]:
        return [pk for pk, one in self.members.items() if not (one.is_watcher or self.is_over)]

    def state(self, now: datetime) -> SlowState:
        return slow_state(self.last_post_at, now, is_over=self.is_over)

    def is_shelved(self, now: datetime) -> bool:
        return self.state(now) == "shelved"

    def waits_for(self, character_id: int) -> bool:
        member = self.members.get(character_id)
        return member is not None and not member.is_passed_over

    def welcome_back(self, character_id: int) -> None:
        if (member := self.members.get(character_id)) and member.is_passed_over:
            member.change(is_passed_over=False)

    def pass_over(self, character_id: int) -> None:
        if member := self.members.get(character_id):
            member.change(is_passed_over=True)


class CastMember(Record):
    """Someone who plays in a slow scene, or reads along."""

    slow = models.ForeignKey(SlowScene, models.CASCADE, related_name="cast", db_index=False)
    character = models.ForeignKey(CharacterRecord, models.CASCADE, related_name="+")
    is_watcher = models.BooleanField(default=False)
    is_passed_over = models.BooleanField(
        default=False, help_text="They let a turn or a question lapse, and have not posted since."
    )
    has_turn = models.BooleanField(default=False)
    read_until = models.BigIntegerField(default=0, help_text="The id of an entry.")
    # Kept up, so that an inbox costs the same however long its scenes are.
    unread = models.PositiveIntegerField(default=0)
    told_privately_at = models.DateTimeField(
        null=True, help_text="Of their last whisper or the like, which the scene's own time omits."
    )
    came_from = models.ForeignKey(RoomRecord, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["slow", "character"], name="one_part")]
