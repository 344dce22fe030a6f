"""Builds and finds stages.

A stage is an ordinary room, alone in a Dream that nobody owns or can find. So the table's rules,
the logs and the Continuity work there as they do anywhere.
"""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from world.blueprint.plan import DreamPlan, RoomPlan
from world.core import clock, departed, lookup, membership, questions
from world.core.actors import Actor
from world.dreams import plans
from world.internals.prepared import Prepared
from world.records.models import Group, Scene, SlowScene
from world.records.models.slow import SHELVED_AFTER
from world.text.message import Refusal
from world.text.names import name_key

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

# The kind of question that asks someone in.
INVITATION = "scene invitation"


def build(host: Actor, scene: Scene, setting: str = "", *, group: Group | None = None) -> Room:
    """Put the scene, which may be unsaved, on a new stage in that Continuity or the host's."""
    plan = DreamPlan("Stage", "stage", (RoomPlan("stage", "Stage", setting),))
    dream = plans.raise_dream(plan, is_stage=True, group=group or host.group)
    stage, here = dream.entry, host.room
    scene.room_id = stage.id
    scene.save()
    name = f"Scene {scene.pk}"
    dream.record.change(name=name, key=name_key(name))
    stage.record.change(name=name)
    stage.scene = scene
    stage.slow = SlowScene.objects.create(
        scene_id=scene.pk,
        stage_id=stage.id,
        origin_id=here.slow.origin_id if here.slow else here.dream.id,
        host_id=host.id,
        last_post_at=clock.now(),
    )
    return stage


def slow_on(stage: Room) -> SlowScene:
    assert stage.slow
    return stage.slow


@Prepared
def _stage_id(number: int) -> QuerySet[SlowScene, int]:
    return SlowScene.objects.filter(pk=number).values_list("stage", flat=True)


def numbered(number: int) -> Room | None:
    pk = _stage_id.first(number)
    return lookup.room(pk) if pk else None


def is_fit_for(character: Character, stage: Room) -> bool:
    """Not once they have left the game or its Group, or are not of age for that Group."""
    group = stage.dream.group
    if group is None or departed.has_left(character):
        return not departed.has_left(character)
    is_member = membership.as_read(character, group).accepted_version is not None
    return is_member and membership.is_old_enough(character, group)


def to_read(character: Character, number: int) -> Room:
    """One that they are not in is refused just as one that does not exist."""
    stage = numbered(number)
    if not (stage and character.id in slow_on(stage).members and is_fit_for(character, stage)):
        _check_not_invited(character, number)
        raise Refusal(
            "You are not in a slow scene {}. `scene slow list` lists yours; `scenes`, your logs.",
            number,
        )
    return stage


def _check_not_invited(character: Character, number: int) -> None:
    for asked in questions.waiting(character):
        if (asked.kind, asked.subject) == (INVITATION, number):
            raise Refusal(
                "You are invited to scene {}, but have not joined it. First type `yes {}`.",
                *(number, asked.number),
            )


def to_play(character: Character, number: int) -> Actor:
    stage = to_read(character, number)
    slow = slow_on(stage)
    if slow.is_over:
        raise Refusal("Scene {} has ended. Read it with `scene log {}`.", number, number)
    if slow.members[character.id].is_watcher:
        raise Refusal("You only read along in scene {}. To play, `scene join {}`.", number, number)
    return Actor(character, stage)


def shelved_before() -> datetime:
    return clock.now() - SHELVED_AFTER
