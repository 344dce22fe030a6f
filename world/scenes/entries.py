"""Adds an entry to a room's log, and then shows it. Nothing else may add one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from world.core import clock, muting, online
from world.core.events import publish
from world.records.models import Entry, Npc, Scene, Witness
from world.scenes import strangers, typing_indicator, views
from world.scenes.events import Posted, Posting, SceneBegan
from world.text.message import notice
from world.text.speech import Form, Utterance

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

Kind = Entry.Kind
POSES = (Kind.SPEECH, Kind.EMIT)
POSTS = (*POSES, Kind.WHISPER, Kind.PEMIT)
DICE = (Kind.ROLL, Kind.SERENDIPITY, Kind.CHECK, Kind.THEFT, Kind.HEALTH, Kind.FIGHT)
STORY = (*POSTS, *DICE, Kind.TIME, Kind.GEAR, Kind.INTRODUCTION, Kind.CUE)
_WRITTEN = (*POSES, Kind.OOC)
_NEEDS_A_VOICE = (*POSTS, Kind.ROLL, Kind.OOC, Kind.TYPO, Kind.VETO)


def add(
    room: Room,
    author: Character | None,
    kind: Entry.Kind,
    utterance: Utterance,
    *,
    audience: Iterable[int] | None = None,
    details: dict[str, Any] | None = None,
    naming: Iterable[Character] = (),
) -> Entry:
    """`naming` is who else the game's own words in it name."""
    if author and kind in _NEEDS_A_VOICE:
        muting.check(author)
    publish(Posting(room, author, kind, utterance))
    is_ic = room.is_ic and kind in STORY
    present = room.characters
    hearers = None if audience is None else sorted(audience)
    # Time is passed by a GM as such, not by their character.
    if (
        is_ic
        and kind != Kind.TIME
        and (masks := strangers.masks(room, filter(None, (author, *naming))))
    ):
        details = (details or {}) | {"masks": masks}
    if is_ic:
        # A whisper opens its scene quietly, or the room would learn that there was one.
        scene = ensure_scene(room, quietly=hearers is not None)
        add_witnesses(scene, {one.id for one in present}, hearers)
    entry = Entry.insert(
        room_id=room.id,
        scene_id=room.scene.pk if room.scene else None,
        author_id=author.id if author else None,
        author_name=author.name if author else "",
        at=clock.now(),
        kind=kind.value,
        form=utterance.form.value,
        text=utterance.text,
        is_ic=is_ic,
        audience=hearers,
        details=details,
    )
    if author and kind in _WRITTEN:
        typing_indicator.stop(author.id)
    # A slow scene's cast are told by `world.slow`, each as suits where they are.
    for lens, alike in views.readers_of(entry, () if room.slow else present).items():
        online.tell_all(alike, views.view(entry, lens))
    publish(Posted(room, author, entry))
    return entry


def announce(
    room: Room,
    actor: Character | Npc | None,
    kind: Entry.Kind,
    text: str,
    *,
    audience: Iterable[int] | None = None,
    details: dict[str, Any] | None = None,
    naming: Iterable[Character | Npc] = (),
) -> Entry:
    """An entry in the game's words, which follow the actor's name if there is one."""
    if isinstance(actor, Npc):
        text, actor = f"{actor.name} {text}", None
    named = [one for one in naming if not isinstance(one, Npc)]
    form = Form.POSE if actor else Form.FREE
    return add(
        room, actor, kind, Utterance(form, text), audience=audience, details=details, naming=named
    )


def ensure_scene(room: Room, *, quietly: bool = False) -> Scene:
    if room.scene is None:
        room.scene = Scene.objects.create(
            room_id=room.id,
            place=room.full_name,
            group=room.dream.group,
            opened_at=clock.now(),
            is_hidden=quietly,
        )
    elif room.scene.is_hidden and not quietly:
        # A title or an earlier time would tell the room that something came before.
        room.scene.change(is_hidden=False, opened_at=clock.now(), title="")
    else:
        return room.scene
    if not quietly:
        opening = notice("Scene {} begins, and is logged for those here.", room.scene.pk)
        online.tell_in(room, opening)
        publish(SceneBegan(room))
    return room.scene


def known_scene(room: Room) -> Scene | None:
    """The open scene, if everyone in the room may know of it."""
    return None if room.scene is None or room.scene.is_hidden else room.scene


def add_witnesses(scene: Scene, present: set[int], hearers: list[int] | None) -> None:
    told = present if hearers is None else present.intersection(hearers)
    if new := told - scene.witness_ids:
        Witness.objects.bulk_create(
            Witness(scene=scene, character_id=pk, saw_story=False) for pk in new
        )
        scene.witness_ids.update(new)
    if hearers is None and (new := told - scene.story_witness_ids):
        scene.witnesses.filter(character_id__in=new).update(saw_story=True)
        scene.story_witness_ids.update(new)
