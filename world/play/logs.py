"""Reading back what was played, and sharing it."""

from __future__ import annotations

from datetime import timedelta
from itertools import groupby
from typing import TYPE_CHECKING

from world.play import archive, departed, links, lookup, searching, stays, views
from world.play.questions import Answer, Topic
from world.play.readers import Reader
from world.records.models import Question, Scene, Witness
from world.text.message import (
    Block,
    Heading,
    Notice,
    Paragraph,
    Refusal,
    Span,
    notice,
    paragraph,
    table,
    written,
)
from world.text.wording import count, moment, series

if TYPE_CHECKING:
    from typeclasses.characters import Character

_SCENES_LISTED = 20
_TIME_TO_AGREE = timedelta(hours=1)
_HITS_LISTED = 20
# Every player waits while these are read.
_ENTRIES_SEARCHED = 5_000

_unfinished_searches: dict[int, tuple[list[str], searching.Place]] = {}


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


def _not_in(number: int) -> Refusal:
    return Refusal("You were not in a scene {}. Type `scenes` to list yours.", number)


def _find(character: Character, number: int | None) -> Scene:
    """The numbered scene; or the one open here; or the character's latest."""
    if number is None:
        if (here := character.room.scene) and character.id in here.witness_ids:
            return here
        if not (latest := archive.witnessed(character.id, 1)):
            raise Refusal("You have not been there for any of a scene yet. A pose opens one.")
        number = latest[0]
    if scene := Scene.objects.filter(pk=number, witnesses__character_id=character.id).first():
        return scene
    raise _not_in(number)


def read(character: Character, number: int | None, *, with_ooc: bool) -> list[Block]:
    reader = Reader.of(character)
    scene = archive.find(reader, number) if number else _find(character, None)
    if scene is None:
        raise _not_in(number or 0)
    return [
        Heading(name_of(scene)),
        paragraph("{}, {}", scene.place, moment(scene.opened_at)),
        *archive.posts(reader, scene, with_ooc=with_ooc),
        notice("End of the log{}.", "" if scene.ended_at else " so far"),
    ]


def listing(character: Character, *, shared: bool, before: int | None) -> list[Block]:
    if shared:
        page = list(archive.shared_with(Reader.of(character), before)[: _SCENES_LISTED + 1])
    else:
        page = archive.numbered(archive.witnessed(character.id, _SCENES_LISTED + 1, before))
    if not page:
        return [notice("There are no {}scenes to list.", "shared " if shared else "")]
    rows = [
        (one.pk, f"{one.opened_at:%Y-%m-%d}", archive.state_of(one), one.title or one.place)
        for one in page[:_SCENES_LISTED]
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


def search(character: Character, typed: str) -> list[Block]:
    """With no words, it goes on from where the character's last search stopped."""
    if typed:
        terms, start = searching.terms_of(typed), None
    elif character.id in _unfinished_searches:
        terms, start = _unfinished_searches[character.id]
    else:
        raise Refusal("Give a word or two to search for, as in `scene search brass key`.")
    results = searching.search(
        Reader.of(character), terms, start, most=_HITS_LISTED, reach=_ENTRIES_SEARCHED, margin=30
    )
    blocks: list[Block] = [Heading(f"Search: {', '.join(terms)}")]
    for scene, hits in groupby(results.hits, lambda hit: hit.scene):
        where = Span(f"{name_of(scene)} ({scene.place}, {scene.opened_at:%Y-%m-%d})", "strong")
        blocks.append(Paragraph((where,)))
        blocks += (Paragraph((written(hit.excerpt),), depth=2, bullet="- ") for hit in hits)
    if results.hits:
        blocks.append(notice("Read one with `scene log NUMBER`."))
    _unfinished_searches.pop(character.id, None)
    if results.rest:
        _unfinished_searches[character.id] = terms, results.rest
        so_far = "" if results.hits else f"Nothing, as far back as scene {results.rest.scene}. "
        blocks.append(notice("{}To look further back, type `scene search` alone.", so_far))
    elif not results.hits:
        blocks.append(notice("Nothing {}that you saw in a scene has that.", "else " * (not typed)))
    return blocks


def _witnesses(scene: Scene, **which: bool) -> list[Character]:
    ids = scene.witnesses.filter(**which).values_list("character_id", flat=True)
    return [lookup.character(pk) for pk in ids]


def _set_agreement(character: Character, scene: Scene, *, agrees: bool) -> None:
    Witness.objects.filter(scene=scene, character_id=character.id).update(agrees_to_share=agrees)
    _SHARING.withdraw(scene.pk, character)
    review_sharing(scene)


def share(character: Character, number: int | None) -> None:
    scene = _find(character, number)
    for other in _witnesses(scene, agrees_to_share=False):
        if departed.has_left(other):
            raise Refusal(
                "Scene {} cannot be shared: {} left the game without agreeing to it.",
                scene.pk,
                other.name,
            )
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
