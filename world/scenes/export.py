"""Exports a character's posts, logs and consents."""

from collections.abc import Iterator

from django.db.models import Q

from world.core.exports import CHARACTER, ROWS_AT_ONCE, rows, text
from world.core.features import Files
from world.records import models as records
from world.records.models import CharacterRecord, Entry, Scene
from world.scenes import entries, views
from world.scenes.history import log_changes
from world.scenes.history.readers import Reader
from world.text.message import Heading, paragraph
from world.text.wording import moment

_OWN_WORDS = (*entries.POSTS, Entry.Kind.OOC)
_LEFT_OUT = "Lines by someone whom you ignore are left out. `scene log {} ooc all` has them."


def files(character: CharacterRecord) -> Files:
    reader = Reader(character.pk, character.account)
    replaced = records.ReplacedText.objects.filter(character=character)
    witnessed = records.Witness.objects.filter(character=character)
    # Whether a question was blocked would tell of shared accounts.
    answered = Q(asked=character, answer__in=("yes", "no", "withdrawn"))
    consents = records.Consent.objects.filter(Q(asker=character) | answered)
    document = {
        "replaced_texts": rows(replaced, "kind", "at", "text"),
        "scenes": rows(witnessed, "scene", "agrees_to_share", "agrees_to_all"),
        "consents": rows(consents, "asker__name", "asked__name", "at", "what", "answer"),
    }
    yield CHARACTER, document
    yield "posts.jsonl", _posts(reader)
    yield "log_changes.jsonl", _changes(character)
    for scene in Scene.objects.filter(witnesses__character=character).order_by("pk"):
        yield f"scenes/{scene.pk}.txt", _log(reader, scene)


def _log(reader: Reader, scene: Scene) -> Iterator[bytes]:
    yield text(
        [
            Heading(f"Scene {scene.pk}: {scene.title or scene.place}"),
            paragraph("{}, {}", scene.place, moment(scene.opened_at)),
            *log_changes.as_blocks(log_changes.foreword(reader, scene).rows()),
        ]
    )
    seen = scene.entries.filter(reader.was_there, is_struck=False)
    if seen.filter(reader.ignores, reader.may_hear).exists():
        yield text([paragraph(_LEFT_OUT, scene.pk)])
    for entry in seen.order_by("id").iterator(ROWS_AT_ONCE):
        if lens := reader.lens_for(entry):
            yield text([views.view(entry, lens, portraits={})])


def _posts(reader: Reader) -> Iterator[object]:
    """Their own words only: the game's sentences about them can name a stranger."""
    own = Entry.objects.filter(author_id=reader.id, kind__in=_OWN_WORDS)
    for entry in own.order_by("id").iterator(ROWS_AT_ONCE):
        yield {
            "at": entry.at,
            "scene": entry.scene_id,
            "kind": entry.kind,
            "form": entry.form,
            "text": entry.text,
            "first_written": (entry.details or {}).get("original"),
            "is_ic": entry.is_ic,
            "is_struck": entry.is_struck,
        }


def _changes(character: CharacterRecord) -> Iterator[object]:
    own = records.LogChange.objects.filter(author=character).order_by("id")
    yield from own.values("at", "scene", "part", "text").iterator(ROWS_AT_ONCE)
