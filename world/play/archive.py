"""Which scenes a reader may have, and how much of each. The game and the site both ask here.

It reads plain models only.
"""

from collections.abc import Iterator, Sequence

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from world.play import views
from world.play.readers import Reader
from world.records.models import Entry, Group, Scene, Witness
from world.text.message import Post

_STORY = Q(is_ic=True) | Q(kind__in=(Entry.Kind.TIMESTOP, Entry.Kind.VETO))
_SHARED = Q(is_ic=True, audience__isnull=True)


def witnessed(character_id: int, most: int, before: int | None = None) -> list[int]:
    """The numbers of a character's scenes, newest first."""
    seats = Witness.objects.filter(character_id=character_id).order_by("-scene_id")
    seats = seats.filter(scene_id__lt=before) if before else seats
    return list(seats.values_list("scene_id", flat=True)[:most])


def numbered(numbers: Sequence[int]) -> list[Scene]:
    return list(Scene.objects.filter(pk__in=numbers).order_by("-id"))


def shared_with(reader: Reader, before: int | None = None) -> QuerySet[Scene]:
    # Django writes is_shared=True as a bare column, for which SQLite uses no index.
    shared = Scene.objects.filter(is_shared__in=[True], room__dream__is_taken_down=False)
    shared = (shared.filter(pk__lt=before) if before else shared).order_by("-id")
    if reader.sees_adult_groups:
        return shared
    return shared.exclude(group__in=Group.objects.filter(charter__kind="adult"))


def find(reader: Reader, number: int) -> Scene | None:
    own = Scene.objects.filter(pk=number, witnesses__character_id=reader.id)
    return own.first() or shared_with(reader).filter(pk=number).first()


def state_of(scene: Scene) -> str:
    return "open" if not scene.ended_at else "shared" if scene.is_shared else "private"


def log(reader: Reader, scene: Scene, *, with_ooc: bool) -> Iterator[tuple[Entry, views.Lens]]:
    """What they were there for and, once it is shared, the rest of its story."""
    own = reader.was_there if with_ooc else reader.was_there & _STORY
    entries = scene.entries.filter(own | _SHARED if scene.is_shared else own, is_struck=False)
    was_there = ExpressionWrapper(reader.was_there, BooleanField())
    for entry in entries.annotate(was_there=was_there).order_by("id").iterator(500):
        if lens := reader.lens_for(entry):
            # Who wrote an emit was never part of what was shared.
            yield entry, lens if entry.was_there else lens._replace(names_emitter=False)


def posts(reader: Reader, scene: Scene, *, with_ooc: bool) -> list[Post]:
    return [views.view(*seen, "asked") for seen in log(reader, scene, with_ooc=with_ooc)]
