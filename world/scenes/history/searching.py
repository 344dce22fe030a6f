"""Finds words in what a character saw. It reads plain models only.

The word index proposes entries, and the reader's own view of each decides. Those that the index
has yet to reach are all proposed.
"""

import heapq
import re
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import batched, groupby, repeat
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from world.records.models import Entry, Scene, Witness
from world.records.word_index import Address
from world.scenes import views
from world.scenes.history import log_access
from world.scenes.history.indexing import INDEX, is_searched, text_of
from world.scenes.history.readers import Reader
from world.text.clean import POST_LIMIT, straighten
from world.text.message import Post, Refusal
from world.text.wording import excerpt
from world.text.words import Key, Query, keys_of, words_of

# Any post can be pasted, with what the game put around it.
LONGEST = POST_LIMIT + 1_000
_MOST_KEYS = 8
# These are asked for first, since PostgreSQL gathers every match before it gives one.
_RECENT_SCENES = 20
_ENTRIES_A_QUERY = 50
_FEW_UNINDEXED = 500
_TERM = re.compile(r'"([^"]*)"|([^\s"]+)')


class Place(NamedTuple):
    """A search goes on with this scene's entries before this one, and then with older scenes."""

    scene: int
    entry: int


@dataclass(frozen=True)
class Hit:
    scene: Scene
    post: Post
    excerpt: str


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    # None once the oldest scene has been searched.
    rest: Place | None


def terms_of(typed: str) -> list[str]:
    """Each word, or "phrase in quotes"."""
    if len(typed) > LONGEST:
        raise Refusal("A search has at most {} characters.", f"{LONGEST:,}")
    found = (
        " ".join((one[1] or one[2] or "").split()) for one in _TERM.finditer(straighten(typed))
    )
    terms = [term for term in dict.fromkeys(found) if words_of(term)]
    if not terms:
        raise Refusal("Give a word or two to search for.")
    return terms


def pattern_of(term: str) -> str:
    """The term's exact letters, to be matched against straightened text. See also `Query`."""
    return r"\s+".join(map(re.escape, term.split()))


def _unindexed(which: Q, own: QuerySet[Witness, Any], start: Place) -> Iterator[Address]:
    waiting = Entry.objects.filter(which)
    scenes = list(waiting.values_list("scene_id", flat=True)[:_FEW_UNINDEXED])
    if not scenes:
        return
    # There are nearly always few, and then the reader's other scenes need no look.
    own = own.filter(scene__in=set(scenes)) if len(scenes) < _FEW_UNINDEXED else own
    earlier = waiting.filter(scene__in=own).exclude(scene_id=start.scene, id__gte=start.entry)
    yield from earlier.order_by("-scene_id", "-id").values_list("scene_id", "id").iterator(500)


def _proposed(reader: Reader, keys: list[Key], start: Place | None) -> Iterator[tuple[int, bool]]:
    """Ids from the reader's scenes, newest first, and whether the index answers for each."""
    recent = log_access.witnessed(reader.id, _RECENT_SCENES, start.scene + 1 if start else None)
    if not recent:
        return
    start = start or Place(recent[0] + 1, 0)
    own = Witness.objects.filter(character_id=reader.id, scene__lte=start.scene).values("scene")
    bounds = [start, Place(recent[-1], 0)]
    if len(recent) == _RECENT_SCENES:
        bounds.append(Place(own.order_by("scene")[0]["scene"], 0))
    streams = [
        zip(INDEX.find(keys, own, bounds), repeat(True)),
        *(zip(_unindexed(which, own, start), repeat(False)) for which in INDEX.unindexed()),
    ]
    # A changed entry may come twice: the second time as one that the index does not answer for.
    for (_, pk), alike in groupby(heapq.merge(*streams, reverse=True), lambda one: one[0]):
        yield pk, all(is_indexed for _, is_indexed in alike)


def _seen(
    reader: Reader, keys: list[Key], start: Place | None
) -> Generator[tuple[Place, Post, bool], None, None]:
    """Those of the proposed that the reader saw, as they saw them."""
    there = Entry.objects.filter(reader.was_there)
    for batch in batched(_proposed(reader, keys, start), _ENTRIES_A_QUERY):
        entries = there.in_bulk([pk for pk, _ in batch])
        for pk, is_indexed in batch:
            entry = entries.get(pk)
            if entry and is_searched(entry) and (lens := reader.lens_for(entry)):
                yield (
                    Place(entry.scene_id or 0, pk),
                    views.view(entry, lens, "asked", portraits={}),
                    is_indexed,
                )


def _has_all(text: str, keys: list[Key]) -> bool:
    own = keys_of(text)
    return all(key.is_among(own) for key in keys)


def search(
    reader: Reader, terms: list[str], start: Place | None, *, most: int, reach: int, margin: int
) -> Results:
    """Newest first: at most `most` hits. It stops early if it has had to read `reach` posts."""
    query = Query(terms)
    keys = query.keys(_MOST_KEYS)
    found: list[tuple[Place, Post, str]] = []
    read, rest = 0, None
    with closing(_seen(reader, keys, start)) as seen:
        for place, post, is_indexed in seen if keys else ():
            text = text_of(post)
            if query.matches(text):
                if len(found) == most:
                    rest = found[-1][0]
                    break
                found.append((place, post, _excerpt(text, query, margin)))
            elif is_indexed and not _has_all(text, keys):
                # Perhaps proposed for words hidden from this reader. Stopping would tell them so.
                continue
            if (read := read + 1) == reach:
                rest = place
                break
    scenes = Scene.objects.in_bulk({place.scene for place, _, _ in found})
    return Results([Hit(scenes[place.scene], post, words) for place, post, words in found], rest)


def _excerpt(text: str, query: Query, margin: int) -> str:
    """Around the first term, and those of the others that follow closely."""
    (start, end), *others = query.places(text)
    end = max((later for _, later in others if end < later <= start + 4 * margin), default=end)
    return excerpt(text, start, min(end, start + 4 * margin), margin)
