"""Carries a live scene on slowly: its entries move to a stage, and it keeps its number.

What someone wrote live is opened to the cast only once they have joined it. Until then, each has
what they were there for, and all that came after that person's last words.
"""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from django.db.models import Max, Q

from world.core import departed, lookup, online
from world.core.actors import Actor
from world.core.events import publish
from world.core.panels import stale
from world.core.questions import Answer, Topic
from world.records.models import Question, Scene, Stay
from world.scenes import assent, entries, pose_order
from world.scenes.events import SceneCarried
from world.scenes.history import log_access
from world.slow import absences, cast, door, hosting, joining, stages
from world.text.message import Refusal, notice
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character

# Every player waits while they are moved.
MOST_ENTRIES = 5_000
_TIME_TO_ANSWER = timedelta(minutes=10)


def _check(host: Actor) -> Scene:
    room = host.room
    if room.slow:
        raise Refusal("This is a slow scene already.")
    if not (scene := entries.known_scene(room)) or host.id not in scene.story_witness_ids:
        raise Refusal("You are in no scene here to carry on. `scene new TITLE` starts a slow one.")
    if room.fight:
        raise Refusal("There is a fight on. Finish it first, or `fight end`.")
    if scene.entries.all()[MOST_ENTRIES : MOST_ENTRIES + 1].exists():
        raise Refusal(
            "A scene of more than {} entries cannot be moved. Start another: `scene new TITLE`.",
            f"{MOST_ENTRIES:,}",
        )
    return scene


def _partners(host: Actor) -> list[Character]:
    """Those who have posed come first, in case there are more than a cast can hold."""
    room = host.room
    posers = lookup.characters(
        pose.author_id for pose in pose_order.recent_poses(room) if pose.author_id
    )
    everyone = dict.fromkeys([*posers[::-1], *room.characters, *absences.missed_from(room)])
    others = (one for one in everyone if one != host.character and not departed.has_left(one))
    welcome = (
        one for one in others if joining.may_hear_of(one, room) and not host.character.blocks(one)
    )
    return list(welcome)[: door.MOST_IN_A_CAST - 1]


def propose(host: Actor) -> None:
    """With others at the table, it goes ahead when one of them agrees."""
    scene = _check(host)
    hosting.check_may_start(host)
    here = [one for one in _partners(host) if host.beside(one).is_present]
    writing = [
        one for one in here if online.is_attentive(one) and pose_order.has_posed(one, host.room)
    ]
    if not writing:
        _carry(host, scene)
        return
    question = (
        f"{host.name} would like to carry this scene on slowly, a post whenever each of you can. "
        "Those who join it later could read what you have written. Will you go on with it?"
    )
    for one in writing:
        _CARRYING.ask(one, scene.pk, question, by=host.character, lasts=_TIME_TO_ANSWER)
    host.tell(
        notice("You ask {} to carry the scene on slowly.", series(one.name for one in writing))
    )


def _settle(character: Character, asked: Question, answer: Answer) -> None:
    assert asked.asker_id
    scene = Scene.objects.get(pk=asked.subject)
    host = Actor(lookup.character(asked.asker_id), lookup.room(scene.room_id))
    if answer is not Answer.YES:
        told = [host.character] + [character] * (answer is Answer.NO)
        online.tell_all(
            told, notice("{} is not carrying scene {} on slowly.", character.name, scene.pk)
        )
    elif scene.ended_at:
        online.tell(character, notice("Scene {} has ended.", scene.pk))
    else:
        if not host.room.slow:
            door.check_free_for_another(host.character)
            _carry(host, _check(host), but_for=character)
        joining.come_in(character, scene.pk)


def _carry(host: Actor, scene: Scene, but_for: Character | None = None) -> None:
    room, partners = host.room, _partners(host)
    start, end = log_access.extent(scene)
    assent.drop(room)
    room.scene = None
    stale.room(room.id, stale.COMPANY)
    stage = stages.build(host, scene, room.record.description)
    scene.entries.update(room_id=stage.id)
    scene.props.update(room_id=stage.id)
    there = Stay.objects.filter(Q(until=None) | Q(until__gt=start), room_id=room.id, after__lt=end)
    Stay.objects.bulk_create(
        Stay(character_id=pk, room_id=stage.id, after=after, until=min(until or end, end))
        for pk, after, until in there.values_list("character", "after", "until")
    )
    written = scene.entries.filter(author__isnull=False, audience__isnull=True).order_by()
    last_words = written.values_list("author").annotate(Max("id"))
    stages.slow_on(stage).change(withheld={str(pk): last for pk, last in last_words})
    cast.add(host.character, stage, read_until=end)
    publish(SceneCarried(room, stage))
    cast.announce(stage, host.character, "carries the scene on slowly.")
    moved = notice(
        "Scene {} goes on slowly, on a stage of its own. A pose here opens a new one.", scene.pk
    )
    online.tell_in(room, moved)
    asked = set(_CARRYING.about(scene.pk).values_list("character_id", flat=True))
    guests = [one for one in partners if one != but_for and one.id not in asked]
    joining.put_invitations(Actor(host.character, stage), guests)
    how = notice(
        "{}Post to it from anywhere with `scene {}=:POSE`, or step in with `scene go {}`.",
        f"You invite {series(one.name for one in guests)}. " if guests else "",
        *(scene.pk, scene.pk),
    )
    online.tell(host.character, how)


_CARRYING = Topic("scene slow", _settle)
