"""Decides which scenes a reader may read, and how much of each.

The game and the site both ask here.

It reads plain models only.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import batched

from django.db.models import BooleanField, Exists, ExpressionWrapper, Min, Q, QuerySet

from world.core import clock
from world.records.filters import IN_AN_ADULT_GROUP
from world.records.models import Entry, Scene, SlowScene, Stay, Takedown, Witness
from world.scenes import views
from world.scenes.history.readers import Reader
from world.text.message import Post
from world.text.wording import series

_STORY = Q(is_ic=True) | Q(kind__in=(Entry.Kind.TIMESTOP, Entry.Kind.VETO))
SHARED = Q(is_ic=True, audience__isnull=True)
_IDS_A_QUERY = 500
_ENTRIES_A_QUERY = 50
_MOST_NAMED = 4
_POSES_READ_FOR_NAMES = 200
_MOST_IN_CAST, _ENTRIES_READ_FOR_CAST = 50, 10_000

# The entries with ids above the first number, up to the second.
Stretch = tuple[int, int]


def witnessed(character_id: int, most: int, before: int | None = None) -> list[int]:
    """The numbers of a character's scenes, newest first."""
    present_at = Witness.objects.filter(character_id=character_id).order_by("-scene_id")
    present_at = present_at.filter(scene_id__lt=before) if before else present_at
    return list(present_at.values_list("scene_id", flat=True)[:most])


def was_in(character_id: int, number: int) -> bool:
    return Witness.objects.filter(scene=number, character=character_id).exists()


def numbered(numbers: Sequence[int]) -> list[Scene]:
    return list(Scene.objects.filter(pk__in=numbers).order_by("-id"))


def shared_with(reader: Reader, before: int | None = None) -> QuerySet[Scene]:
    # Django writes is_shared=True as a bare column, for which SQLite uses no index.
    shared = Scene.objects.filter(is_shared__in=[True], room__dream__is_taken_down=False)
    shared = shared.exclude(pk__in=Takedown.ids("log")).exclude(group__in=Takedown.ids("group"))
    shared = (shared.filter(pk__lt=before) if before else shared).order_by("-id")
    if reader.sees_adult_groups:
        return shared
    return shared.exclude(IN_AN_ADULT_GROUP)


def readable(reader: Reader, numbers: Sequence[int]) -> QuerySet[Scene]:
    """Those of these scenes that `find` would give."""
    own = Witness.objects.filter(scene__in=numbers, character_id=reader.id).values("scene")
    shared = shared_with(reader).filter(pk__in=numbers).order_by().values("pk")
    return Scene.objects.filter(Q(pk__in=own) | Q(pk__in=shared), pk__in=numbers)


def find(reader: Reader, number: int) -> Scene | None:
    own = Scene.objects.filter(pk=number, witnesses__character_id=reader.id)
    return own.first() or shared_with(reader).filter(pk=number).first()


def story_is_open(character_id: int, number: int) -> bool:
    """Whether they may read even what they missed: it is shared, or waits only for them."""
    deciding = Witness.objects.filter(scene=number, saw_story=True)
    others = deciding.exclude(character=character_id).filter(agrees_to_share=False)
    is_last = Q(Exists(deciding.filter(character=character_id)), ~Exists(others))
    ended = Scene.objects.filter(pk=number, ended_at__isnull=False)
    return ended.filter(Q(is_shared=True) | is_last).exists()


def state_of(scene: Scene) -> str:
    if scene.ended_at:
        return "shared" if scene.is_shared else "private"
    slow = SlowScene.objects.filter(pk=scene.pk).first()
    return "open" if slow is None else "shelved" if slow.is_shelved(clock.now()) else "slow"


def extent(scene: Scene) -> Stretch:
    ids = scene.entries.values_list("id", flat=True)
    return (ids.first() or 1) - 1, ids.last() or 0


def stays_in(scene: Scene, character_ids: Iterable[int]) -> dict[int, list[Stretch]]:
    """What each was there for, in order, cut to the scene's own extent."""
    start, end = extent(scene)
    stays = Stay.objects.filter(
        Q(until=None) | Q(until__gt=start),
        character__in=character_ids,
        room=scene.room_id,
        after__lt=end,
    )
    found = defaultdict(list)
    for pk, after, until in sorted(
        stays.values_list("character", "after", "until"), key=lambda stay: stay[1]
    ):
        found[pk].append((max(after, start), min(until or end, end)))
    return found


def between(stretch: Stretch) -> Q:
    return Q(id__gt=stretch[0], id__lte=stretch[1])


def latest_in(room_id: int, reader: Reader, most: int) -> list[int]:
    """The ids of the last entries that they saw in a room, oldest first."""
    heard = Entry.objects.filter(reader.may_hear, room=room_id, is_struck=False)
    ids = heard.exclude(reader.ignores).order_by("-id").values_list("id", flat=True)
    found: list[int] = []
    stays = Stay.objects.filter(character=reader.id, room=room_id).order_by("-after")
    for stay in stays.iterator(20):
        during = Q(id__gt=stay.after) if stay.until is None else between((stay.after, stay.until))
        found += ids.filter(during)[: most - len(found)]
        if len(found) == most:
            break
    return found[::-1]


def seen(reader: Reader, ids: Iterable[int]) -> Iterator[tuple[Entry, views.Lens]]:
    """For rising ids, which the reader may have. Only a few entries are read ahead."""
    was_there = ExpressionWrapper(reader.was_there, BooleanField())
    for batch in batched(ids, _ENTRIES_A_QUERY):
        entries = Entry.objects.filter(pk__in=batch, is_struck=False).order_by("id")
        for entry in entries.annotate(was_there=was_there):
            if lens := reader.lens_for(entry):
                # Who wrote an emit was never part of what was shared.
                yield entry, lens if entry.was_there else lens._replace(names_emitter=False)


def as_posts(reader: Reader, ids: Iterable[int]) -> Iterator[Post]:
    """Someone who asks for the words of those whom they ignore is still spared their faces."""
    for batch in batched(seen(reader, ids), _ENTRIES_A_QUERY):
        faces = {} if reader.hears_everyone else views.portraits_for(entry for entry, _ in batch)
        yield from (views.view(*one, "asked", portraits=faces) for one in batch)


@dataclass
class Log:
    """What a reader was there for and, once it is open to them, the rest of the story."""

    reader: Reader
    scene: Scene
    with_ooc: bool = False
    is_preview: bool = False

    @classmethod
    def preview(cls, scene: Scene) -> "Log":
        """As a visitor to the site would read it. `sharing` says who may."""
        return cls(Reader(hears_everyone=True), scene, is_preview=True)

    def with_everyone(self) -> "Log":
        return replace(self, reader=replace(self.reader, hears_everyone=True))

    @cached_property
    def has_whole_story(self) -> bool:
        return self.is_preview or story_is_open(self.reader.id, self.scene.pk)

    @cached_property
    def _stretch(self) -> Stretch:
        """Fixed when first read, and narrow, so that a short visit to a long scene is cheap."""
        if self.has_whole_story:
            return extent(self.scene)
        stays = stays_in(self.scene, [self.reader.id])[self.reader.id]
        return (stays[0][0], stays[-1][1]) if stays else (0, 0)

    def _entries(self, stretch: Stretch) -> QuerySet[Entry]:
        own = self.reader.may_hear & self.reader.was_there & (Q() if self.with_ooc else _STORY)
        allowed = SHARED | own if self.has_whole_story else own
        return self.scene.entries.filter(between(stretch), allowed, is_struck=False)

    @property
    def entries(self) -> QuerySet[Entry]:
        return self._entries(self._stretch).exclude(self.reader.ignores)

    def _ids(self, stretch: Stretch) -> QuerySet[Entry, int]:
        return self._entries(stretch).exclude(self.reader.ignores).values_list("id", flat=True)

    def has_any(self, which: Q) -> bool:
        """Entries by those whom the reader ignores count too."""
        return self._entries(self._stretch).filter(which).exists()

    @property
    def leaves_out_ignored(self) -> bool:
        return self.has_any(self.reader.ignores)

    def ids(self) -> Iterator[int]:
        """Oldest first. No cursor is left open, so a command may stop and another go on."""
        after, end = self._stretch
        while batch := list(self._ids((after, end)).order_by("id")[:_IDS_A_QUERY]):
            yield from batch
            after = batch[-1]

    def last_ids(self, most: int) -> list[int]:
        return list(self._ids(self._stretch).order_by("-id")[:most])[::-1]

    def posts(self) -> Iterator[Post]:
        return as_posts(self.reader, self.ids())

    def cast(self) -> str:
        """The first few to pose, as the log names them."""
        poses = self._ids(self._stretch).filter(SHARED, kind=Entry.Kind.SPEECH).order_by("id")
        firsts: dict[int | None, int] = {}
        for author, pk in poses.values_list("author", "id")[:_POSES_READ_FOR_NAMES]:
            firsts.setdefault(author, pk)
        return self._authors_of(list(firsts.values()), _MOST_NAMED)

    def whole_cast(self) -> str:
        """All who pose in it, as it names them. Nobody is listed for a whisper or for listening."""
        start, end = self._stretch
        ids = self.scene.entries.filter(between(self._stretch)).values_list("id", flat=True)
        end = next(iter(ids.order_by("id")[_ENTRIES_READ_FOR_CAST:][:1]), end)
        poses = self._ids((start, end)).filter(SHARED, kind=Entry.Kind.SPEECH)
        firsts = poses.values("author").annotate(first=Min("id")).values_list("first", flat=True)
        return self._authors_of(sorted(firsts), _MOST_IN_CAST)

    def _authors_of(self, ids: list[int], most: int) -> str:
        names = [post.author for post in as_posts(self.reader, ids[:most])]
        return series([*names, "others"] if len(ids) > most else names)


def with_casts(reader: Reader, scenes: Iterable[Scene]) -> list[tuple[Scene, str]]:
    return [(scene, Log(reader, scene).cast()) for scene in scenes]


def log(reader: Reader, scene: Scene, *, with_ooc: bool) -> Iterator[tuple[Entry, views.Lens]]:
    return seen(reader, Log(reader, scene, with_ooc).ids())


def posts(reader: Reader, scene: Scene, *, with_ooc: bool) -> list[Post]:
    """All at once. For a log that may be long, use `Log`."""
    return list(Log(reader, scene, with_ooc).posts())
