"""Reading back what was played, and sharing it."""

from __future__ import annotations

from datetime import timedelta
from typing import TYPE_CHECKING

from django.db.models import Q, QuerySet

from world.play import links, lookup, membership, stays, views
from world.play.questions import Answer, Topic
from world.records.models import Entry, Group, Question, Scene, Witness
from world.text.message import Block, Heading, Notice, Refusal, notice, paragraph, table
from world.text.wording import count, moment, series

if TYPE_CHECKING:
    from typeclasses.characters import Character

_SCENES_LISTED = 20
_TIME_TO_AGREE = timedelta(hours=1)
_STORY = Q(is_ic=True) | Q(kind__in=(Entry.Kind.TIMESTOP, Entry.Kind.VETO))


def name_of(scene: Scene) -> str:
    return f"Scene {scene.pk}: {scene.title}" if scene.title else f"Scene {scene.pk}"


def how_to_read(scene: Scene) -> Notice:
    return notice("Read it any time with `scene log {}`.", scene.pk)


def recall(character: Character, most: int) -> list[Block]:
    posts = views.view_all(character, stays.recent(character, character.room.id, most))
    if not posts:
        return [notice("Nothing has been said here while you were present.")]
    heading = Heading(f"Recall: the last {count(len(posts), 'entry', 'entries')} that you saw here")
    return [heading, *posts, notice("End of recall.")]


def _witnessed(character: Character) -> QuerySet[Scene]:
    return Scene.objects.filter(witnesses__character_id=character.id).order_by("-id")


def _shared_with(character: Character) -> QuerySet[Scene]:
    shared = Scene.objects.filter(is_shared=True).order_by("-id")
    if membership.sees_adult_groups(character):
        return shared
    return shared.exclude(group__in=Group.objects.filter(charter__kind="adult"))


def _find(character: Character, number: int | None, *, or_shared: bool = False) -> Scene:
    """The numbered scene; or the one open here; or the character's latest."""
    mine = _witnessed(character)
    if number is None:
        scene = mine.filter(room_id=character.room.id, ended_at=None).first() or mine.first()
        if scene is None:
            raise Refusal("You have not been there for any of a scene yet. A pose opens one.")
        return scene
    scene = mine.filter(pk=number).first()
    if scene is None and or_shared:
        scene = _shared_with(character).filter(pk=number).first()
    if scene is None:
        raise Refusal("You were not in a scene {}. Type `scenes` to list yours.", number)
    return scene


def read(character: Character, number: int | None, *, with_ooc: bool) -> list[Block]:
    scene = _find(character, number, or_shared=True)
    public = Q(_STORY, audience__isnull=True, is_struck=False) if scene.is_shared else Q(pk=None)
    seen = stays.witnessed_by(character, scene.entries.filter(is_struck=False))
    own = Q(pk__in=(seen if with_ooc else seen.filter(_STORY)).values("pk"))
    posts = views.view_all(character, scene.entries.filter(own | public).order_by("id"))
    return [
        Heading(name_of(scene)),
        paragraph("{}, {}", scene.place, moment(scene.opened_at)),
        *posts,
        notice("End of the log{}.", "" if scene.ended_at else " so far"),
    ]


def listing(character: Character, *, shared: bool, before: int | None) -> list[Block]:
    scenes = _shared_with(character) if shared else _witnessed(character)
    page = list((scenes.filter(pk__lt=before) if before else scenes)[: _SCENES_LISTED + 1])
    if not page:
        return [notice("There are no {}scenes to list.", "shared " if shared else "")]
    rows = [
        (scene.pk, f"{scene.opened_at:%Y-%m-%d}", _state(scene), scene.title or scene.place)
        for scene in page[:_SCENES_LISTED]
    ]
    blocks: list[Block] = [
        Heading("Shared scenes" if shared else "Your scenes"),
        table(rows, ("No.", "Date", "State", "Scene")),
        notice("Read one with `scene log NUMBER`."),
    ]
    if len(page) > _SCENES_LISTED:
        which = "shared " if shared else ""
        blocks.append(notice("For older ones, type `scenes {}{}`.", which, page[-2].pk))
    return blocks


def _state(scene: Scene) -> str:
    return "open" if not scene.ended_at else "shared" if scene.is_shared else "private"


def _witnesses(scene: Scene, **which: bool) -> list[Character]:
    ids = scene.witnesses.filter(**which).values_list("character_id", flat=True)
    return [lookup.character(pk) for pk in ids]


def _set_agreement(character: Character, scene: Scene, *, agrees: bool) -> None:
    Witness.objects.filter(scene=scene, character_id=character.id).update(agrees_to_share=agrees)
    _SHARING.withdraw(scene.pk, character)
    review_sharing(scene)


def share(character: Character, number: int | None) -> None:
    scene = _find(character, number)
    is_first_to_ask = not _witnesses(scene, agrees_to_share=True)
    _agree(character, scene)
    for other in _witnesses(scene, agrees_to_share=False):
        if is_first_to_ask:
            question = (
                f"{character.name} would like to share the log of scene {scene.pk} with everyone, "
                "without its OOC talk and whispers. Do you agree?"
            )
            _SHARING.ask(other, scene.pk, question, by=character, lasts=_TIME_TO_AGREE)


def _agree(character: Character, scene: Scene) -> None:
    links.tell(character, notice("You agree to share scene {}.", scene.pk))
    _set_agreement(character, scene, agrees=True)
    if undecided := _witnesses(scene, agrees_to_share=False):
        waiting = notice(
            "It stays private until the others agree, by `scene share {}`. Still to do so: {}.",
            scene.pk,
            series(one.name for one in undecided),
        )
        links.tell(character, waiting)
    elif not scene.ended_at:
        links.tell(character, notice("It will be shared when it ends."))


def unshare(character: Character, number: int | None) -> None:
    scene = _find(character, number)
    links.tell(character, notice("You do not agree to share scene {}.", scene.pk))
    _set_agreement(character, scene, agrees=False)


def review_sharing(scene: Scene) -> None:
    """An open scene is never shared: outsiders could watch it, even through a Timestop."""
    is_shared = bool(scene.ended_at) and not _witnesses(scene, agrees_to_share=False)
    if is_shared != scene.is_shared:
        scene.change(is_shared=is_shared)
        state = "shared: anyone may read its log" if is_shared else "private again"
        links.tell_all(_witnesses(scene), notice("Scene {} is {}.", scene.pk, state))


def _settle(character: Character, asked: Question, answer: Answer) -> None:
    if answer is Answer.YES:
        _agree(character, Scene.objects.get(pk=asked.subject))
    elif answer is Answer.NO:
        links.tell(character, notice("Scene {} stays private.", asked.subject))


_SHARING = Topic("share", _settle)
