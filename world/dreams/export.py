"""Exports the Dreams that a character owns, and the items that they carry in any."""

from collections.abc import Iterator

from django.db.models import OuterRef, Subquery

from world.blueprint import writing
from world.blueprint.keys import room_key
from world.core.exports import CHARACTER, Document, fields, rows
from world.core.features import Files
from world.dreams import items, plans
from world.records import models as records
from world.records.models import CharacterRecord


def files(character: CharacterRecord) -> Files:
    dreams = character.dreams.filter(entry__isnull=False)
    yield CHARACTER, {"dreams": [_dream(dream) for dream in dreams]}
    held = records.PlayState.objects.filter(character=character, kind=items.KIND).order_by("pk")
    built = records.Fitting.objects.filter(
        dream=OuterRef("dream"), kind=records.Fitting.Kind.ITEM, key=OuterRef("key")
    )
    named = held.annotate(name=Subquery(built.values("name")[:1]))
    yield CHARACTER, {"items_carried": rows(named, "dream__name", "name", "key")}
    for dream in dreams:
        yield f"dreams/{dream.pk}-{room_key(dream.name, ())}.toml", _dream_file(dream.pk)


def _dream_file(pk: int) -> Iterator[bytes]:
    yield writing.write(plans.read_stored_dream(pk)).encode()


def _dream(dream: records.DreamRecord) -> Document:
    return {
        **fields(
            dream,
            ("name", "is_open", "allows_emits", "allows_copies", "is_taken_down", "deleted_at"),
        ),
        "group": dream.group.name if dream.group else None,
        "people": rows(dream.standings.all(), "character__name", "role"),
    }
