"""Years of finished scenes, put into whichever Dreamhall game Django has open."""

import json
import math
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache
from itertools import accumulate, batched, chain, cycle

from django.db import connection

from benchmarks.worlds.plan import COMMON_WORD, RARE_POSES, RARE_WORD, word
from world.core import clock
from world.records.models import CharacterRecord, Entry, Picture, ReadMark, Scene, Stay, Witness
from world.scenes import stays
from world.scenes.history.indexing import INDEX
from world.social import read_marks
from world.text.speech import Form

POSES_A_SCENE = 100
# One scene of each evening is the first cast's, so their own history grows with the whole.
SCENES_AN_EVENING = 20
_VOCABULARY = 10_000
_SENTENCES, _WORDS_A_SENTENCE, _SENTENCES_A_POSE = 5_000, 14, 4
_POSES_TO_A_COMMON_WORD = 20
_BETWEEN_POSES, _BETWEEN_EVENINGS = timedelta(minutes=2), timedelta(days=1)
# A long history uses so many poses over and over. It is a prime, so that no scene gets another's.
_STOCK = 20_011
_SINKINGS = 5
_SMALL_BYTES, _FULL_BYTES = 3_000, 50_000

_ENTRIES, _WORDS = Entry._meta.db_table, "derived_entry_words"
_COLUMNS = "room_id, scene_id, author_id, author_name, at, text, kind, form, is_ic, is_struck"
_ALIKE = f"'{Entry.Kind.SPEECH.value}', '{Form.POSE.value}', true, false"

type Cast = Sequence[CharacterRecord]


class _Prose:
    """Poses of about 400 characters, whose words are as unevenly used as a language's."""

    def __init__(self) -> None:
        self._chance = random.Random(1)
        # Past the players' names.
        words = [word(number + _VOCABULARY) for number in range(_VOCABULARY)]
        weights = list(accumulate(1 / rank for rank in range(1, _VOCABULARY + 1)))
        self._sentences = [
            " ".join(self._chance.choices(words, cum_weights=weights, k=_WORDS_A_SENTENCE))
            for _ in range(_SENTENCES)
        ]

    def pose(self, *, is_rare: bool = False) -> str:
        parts = self._chance.choices(self._sentences, k=_SENTENCES_A_POSE)
        if self._chance.randrange(_POSES_TO_A_COMMON_WORD) == 0:
            parts.append(COMMON_WORD)
        return ", ".join(parts + [RARE_WORD] * is_rare) + "."


_shared_prose = cache(_Prose)


def add_history(entries: int, casts: Sequence[Cast]) -> None:
    """Each cast plays in its own room, and the scenes of one evening are interleaved."""
    prose, (first, *others) = _Prose(), casts
    evenings = list(batched(range(entries // POSES_A_SCENE), SCENES_AN_EVENING))
    INDEX.catch_up(math.inf)
    before = stays.latest_entry_id()
    _run("CREATE TEMP TABLE stock (id integer PRIMARY KEY, text)")
    _run_for_each("INSERT INTO stock VALUES (%s, %s)", [(n, prose.pose()) for n in range(_STOCK)])
    _run("CREATE TEMP TABLE seats (seat, place, room, scene, author, name)")
    _run("CREATE INDEX seats_in_order ON seats (seat, place)")
    for evening, numbers in enumerate(evenings):
        playing = [first, *(others[number % len(others)] for number in numbers[1:])]
        began = clock.now() - (len(evenings) - evening) * _BETWEEN_EVENINGS
        with _evening(playing, began, POSES_A_SCENE) as scenes:
            _play_from_stock(scenes, playing, began)
        if not evening:
            for entry in scenes[0].entries.order_by("pk")[:RARE_POSES]:
                Entry.objects.filter(pk=entry.pk).update(text=prose.pose(is_rare=True))
    _index_at_once(before)
    mark_read(chain(*casts))


def mark_read(everyone: Iterable[CharacterRecord]) -> None:
    for one in everyone:
        ReadMark.objects.update_or_create(
            character=one,
            conversation=read_marks.STORY,
            defaults={"position": stays.latest_entry_id()},
        )


def _play_from_stock(scenes: list[Scene], casts: list[Cast], began: datetime) -> None:
    """One statement for an evening, since Python would take minutes over ten million rows."""
    _run("DELETE FROM seats")
    seats = [
        (seat, place, scene.room_id, scene.pk, one.pk, one.name)
        for place, (scene, cast) in enumerate(zip(scenes, casts, strict=True))
        for seat, one in zip(range(len(casts[0])), cycle(cast))
    ]
    _run_for_each("INSERT INTO seats VALUES (%s, %s, %s, %s, %s, %s)", seats)
    times = [_stored(began + turn * _BETWEEN_POSES) for turn in range(POSES_A_SCENE)]
    _run(
        f"""INSERT INTO {_ENTRIES} ({_COLUMNS})
        SELECT room, scene, seats.author, name, turn.value, text, {_ALIKE}
        FROM json_each(%s) AS turn CROSS JOIN seats CROSS JOIN stock
        WHERE seat = turn.key %% %s AND stock.id = (scene * {POSES_A_SCENE} + turn.key) %% {_STOCK}
        """,
        json.dumps(times),
        len(casts[0]),
    )


def _index_at_once(after: int) -> None:
    """These poses are plain ASCII, in which FTS5 finds the very keys that the game would."""
    _run(
        f"""INSERT INTO {_WORDS} (rowid, words)
        SELECT scene_id << 36 | id, author_name || ' ' || text
        FROM {_ENTRIES} WHERE +id > %s AND scene_id > 0 ORDER BY scene_id, id""",
        after,
    )
    # Sink it as deep in FTS5's tree as years would have. Near the top, a minute's new posts would
    # have all of it merged again. No scene has row 0.
    for _ in range(_SINKINGS):
        _run(f"INSERT OR REPLACE INTO {_WORDS} (rowid, words) VALUES (0, 'nothing')")
        _run(f"INSERT INTO {_WORDS} ({_WORDS}, rank) VALUES ('merge', -1)")
    _run(f"DELETE FROM {_WORDS}_stale")
    _run(f"UPDATE {_WORDS}_state SET mark = %s, is_merging = true", stays.latest_entry_id())


def add_long_scene(poses: int, cast: Cast) -> None:
    """Every pose has the rare word."""
    prose, began = _Prose(), clock.now() - poses * _BETWEEN_POSES
    with _evening([cast], began, poses) as (scene,):
        times = (began + turn * _BETWEEN_POSES for turn in range(poses))
        _add_each(scene, cast, ((at, prose.pose(is_rare=True)) for at in times))


def add_poses(scene: Scene, cast: Cast, poses: int, at: datetime) -> None:
    """To a scene that is still open."""
    _add_each(scene, cast, ((at, _shared_prose().pose()) for _ in range(poses)))


def add_pictures(count: int, everyone: Cast) -> None:
    """A portrait for each. The rest are of lore that is not there, and only take up room."""
    noise = random.Random(1).randbytes
    for numbers in batched(range(count), len(everyone)):
        Picture.objects.bulk_create(
            Picture(
                frame="lore" if numbers[0] else "portrait",
                subject=number if numbers[0] else one.pk,
                token=noise(16).hex(),
                uploader=one,
                at=clock.now(),
                width=800,
                height=800,
                small=noise(_SMALL_BYTES),
                full=noise(_FULL_BYTES),
            )
            for number, one in zip(numbers, everyone, strict=False)
        )


@contextmanager
def _evening(casts: list[Cast], began: datetime, poses: int) -> Iterator[list[Scene]]:
    """A finished scene for each cast, who were there for all that is added meanwhile."""
    ended = began + poses * _BETWEEN_POSES
    scenes = Scene.objects.bulk_create(
        Scene(room_id=cast[0].last_room_id or 0, place="A room", opened_at=began, ended_at=ended)
        for cast in casts
    )
    after = stays.latest_entry_id()
    yield scenes
    until = stays.latest_entry_id()
    present = [(scene, one.pk) for scene, cast in zip(scenes, casts, strict=True) for one in cast]
    Witness.objects.bulk_create(Witness(scene_id=one.pk, character_id=pk) for one, pk in present)
    Stay.objects.bulk_create(
        Stay(character_id=pk, room_id=scene.room_id, after=after, until=until)
        for scene, pk in present
    )


def _add_each(scene: Scene, cast: Cast, poses: Iterable[tuple[datetime, str]]) -> None:
    _run_for_each(
        f"INSERT INTO {_ENTRIES} ({_COLUMNS}) VALUES (%s, %s, %s, %s, %s, %s, {_ALIKE})",
        [
            (scene.room_id, scene.pk, one.pk, one.name, _stored(at), text)
            for (at, text), one in zip(poses, cycle(cast))
        ],
    )


def _stored(moment: datetime) -> str | None:
    return connection.ops.adapt_datetimefield_value(moment)


def _run(sql: str, *values: str | int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values or None)


def _run_for_each(sql: str, rows: Sequence[Sequence[str | int | None]]) -> None:
    with connection.cursor() as cursor:
        cursor.executemany(sql, rows)
