"""An index from words to the rows of one table: FTS5 on SQLite, and GIN on PostgreSQL.

It is derived data, so it has no model or migration, and can be made again at any time. New rows
wait above a high-water mark, and triggers note the rows that change, so adding a row costs nothing.
Rows are filed on shelves (for entries, their scenes), and a search names the shelves it may read.
"""

import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Model, Q, QuerySet
from django.db.models.expressions import RawSQL

from world.text.words import Key

_ID_BITS = 36
_LAST_ID, _LAST_SHELF = 2**_ID_BITS - 1, 2 ** (63 - _ID_BITS) - 1
_ROWS_A_STEP, _KEYS_A_STEP, _PAGES_A_STEP = 100, 5_000, 50
_MOST_NAMED = 100
# A key is common if its first so many rows are within so many shelves.
_COMMON_ROWS, _COMMON_SHELVES = 300, 60
_FEWEST_KEYS = 2
# Each sweep deepens FTS5's tree by a level, and older versions of SQLite fail at 2,000 levels.
_MOST_SWEEPS = 500

_BOOKKEEPING = (
    "CREATE TABLE {index}_stale (id bigint PRIMARY KEY, shelf bigint)",
    """CREATE TABLE {index}_state (
        version text, mark bigint DEFAULT 0, sweeps integer DEFAULT 0,
        has_erased boolean DEFAULT false, is_merging boolean DEFAULT false)""",
)
_NOTE_STALE = "INSERT INTO {index}_stale VALUES (OLD.id, OLD.{shelf}) ON CONFLICT DO NOTHING;"


class _Dialect(NamedTuple):
    create: tuple[str, ...]
    drop: tuple[str, ...]
    count_triggers: str
    add: str
    match: str
    # How a query spells a whole key, the start of one, and "and".
    spellings: tuple[str, str, str]


_EVENTS = ("update", "delete")
_DIALECTS = {
    "sqlite": _Dialect(
        create=(
            """CREATE VIRTUAL TABLE {index}
                USING fts5(words, tokenize=ascii, detail=none, columnsize=0)""",
            "CREATE VIRTUAL TABLE {index}_keys USING fts5vocab({index}, instance)",
            # Merging is done in steps of our own, which have a limit.
            "INSERT INTO {index} ({index}, rank) VALUES ('automerge', 0)",
            "INSERT INTO {index} ({index}, rank) VALUES ('crisismerge', 64)",
            *(
                f"CREATE TRIGGER {{index}}_{event} AFTER {event} ON {{table}} "
                f"BEGIN {_NOTE_STALE} END"
                for event in _EVENTS
            ),
        ),
        drop=(
            "DROP TABLE IF EXISTS {index}_keys",
            *(f"DROP TRIGGER IF EXISTS {{index}}_{event}" for event in _EVENTS),
        ),
        count_triggers="SELECT count(*) FROM sqlite_master WHERE name IN (%s, %s)",
        add="INSERT INTO {index} (rowid, words) VALUES (%s, %s)",
        match="{index} MATCH %s",
        spellings=('"{}"', '"{}"*', " AND "),
    ),
    "postgresql": _Dialect(
        create=(
            "CREATE TABLE {index} (rowid bigint PRIMARY KEY, words tsvector)",
            # Whoever fills the pending list waits while it is emptied, so it is kept short.
            "CREATE INDEX ON {index} USING gin (words) WITH (gin_pending_list_limit = 128)",
            "CREATE FUNCTION {index}_note() RETURNS trigger LANGUAGE plpgsql "
            f"AS 'BEGIN {_NOTE_STALE} RETURN NULL; END'",
            *(
                f"CREATE TRIGGER {{index}}_{event} AFTER {event} ON {{table}} "
                "FOR EACH ROW EXECUTE FUNCTION {index}_note()"
                for event in _EVENTS
            ),
        ),
        drop=("DROP FUNCTION IF EXISTS {index}_note CASCADE",),
        count_triggers="SELECT count(*) FROM pg_trigger WHERE tgname IN (%s, %s)",
        add="INSERT INTO {index} VALUES (%s, array_to_tsvector(string_to_array(%s, ' ')))",
        match="words @@ %s::tsquery",
        spellings=("'{}'", "'{}':*", " & "),
    ),
}

# A shelf, and a row's id.
type Address = tuple[int, int]


def _packed(address: Address) -> int:
    """One number that sorts as addresses do, so that the index can skip shelves by itself."""
    return min(address[0], _LAST_SHELF) << _ID_BITS | min(address[1], _LAST_ID)


class WordIndex[M: Model]:
    """`keys_of` gives nothing for a row to leave out. Raise `version` when its answers change."""

    def __init__(
        self, model: type[M], shelf: str, keys_of: Callable[[M], Iterable[str]], version: int
    ) -> None:
        self._rows, self._shelf, self._keys_of = model._default_manager, shelf, keys_of
        self._version = f"{version}, Unicode {unicodedata.unidata_version}"
        # server/storage knows a derived table by this prefix.
        self._name = f"derived_{model._meta.model_name}_words"
        self._names = {"index": self._name, "table": model._meta.db_table, "shelf": shelf}

    @property
    def _dialect(self) -> _Dialect:
        return _DIALECTS[connection.vendor]

    def _run(self, sql: str, *values: str | int) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(sql.format_map(self._names), values or None)
            return list(cursor.fetchall()) if cursor.description else []

    def _is_sound(self) -> bool:
        """A migration that rebuilds the table on SQLite takes its triggers away."""
        triggers = (f"{self._name}_{event}" for event in _EVENTS)
        if self._run(self._dialect.count_triggers, *triggers) != [(len(_EVENTS),)]:
            return False
        versions = self._run("SELECT version FROM {index}_state WHERE sweeps < %s", _MOST_SWEEPS)
        return versions == [(self._version,)]

    def is_outdated(self) -> bool:
        """Whether `install` has an index to throw away."""
        return not self._is_sound() and self._name in connection.introspection.table_names()

    def install(self) -> None:
        """At each start. An index that is missing or cannot be trusted begins again, empty."""
        if self._is_sound():
            return
        drops = (f"DROP TABLE IF EXISTS {{index}}{part}" for part in ("", "_stale", "_state"))
        for sql in (*self._dialect.drop, *drops, *_BOOKKEEPING, *self._dialect.create):
            self._run(sql)
        self._run("INSERT INTO {index}_state (version) VALUES (%s)", self._version)

    def unindexed(self) -> tuple[Q, Q]:
        """For the rows that `find` does not yet answer for: the new, and the changed."""
        ((mark,),) = self._run("SELECT mark FROM {index}_state")
        stale = RawSQL(f"SELECT id FROM {self._name}_stale WHERE id <= %s", [mark])
        return Q(pk__gt=mark), Q(pk__in=stale)

    def progress(self) -> tuple[int, int]:
        """The id that it has reached, and the last that there is."""
        ((mark, last),) = self._run("SELECT mark, (SELECT max(id) FROM {table}) FROM {index}_state")
        return mark, max(mark, last or 0)

    def _spelled(self, key: Key) -> str:
        """FTS5 reads all the rows of a prefix before it gives one, so we name its keys instead."""
        whole, start, _ = self._dialect.spellings
        if key.is_start and connection.vendor == "sqlite":
            longer = (whole.format(letters) for letters in self._starting_with(key.letters))
            if 0 < len(few := list(islice(longer, _MOST_NAMED))) < _MOST_NAMED:
                return f"({' OR '.join(few)})"
        return (start if key.is_start else whole).format(key.letters)

    def _starting_with(self, letters: str) -> Iterator[str]:
        lowest = letters
        while found := self._run("SELECT term FROM {index}_keys WHERE term >= %s LIMIT 1", lowest):
            if not (key := found[0][0]).startswith(letters):
                return
            yield key
            lowest = f"{key} "

    def _is_common(self, spelled: str) -> bool:
        first = "SELECT rowid FROM {index} WHERE {index} MATCH %s ORDER BY rowid LIMIT %s"
        ((rows, span),) = self._run(
            f"SELECT count(*), max(rowid) - min(rowid) FROM ({first})", spelled, _COMMON_ROWS
        )
        return bool(rows == _COMMON_ROWS and span >> _ID_BITS < _COMMON_SHELVES)

    def _telling(self, spelled: list[str]) -> list[str]:
        """In FTS5 a word such as "the" costs far more than a rare one, and narrows little."""
        if connection.vendor != "sqlite" or len(spelled) <= _FEWEST_KEYS:
            return spelled
        rare = [key for key in spelled if not self._is_common(key)]
        return rare if len(rare) >= _FEWEST_KEYS else spelled

    def find(
        self, keys: Sequence[Key], shelves: QuerySet[Any, Any], bounds: Sequence[Address]
    ) -> Iterator[Address]:
        """The rows with all these keys, from just below the first bound down to the last.

        Each stretch between bounds is a query, made only if the one before is read to its end.
        Rows that lack only a common key may come too.
        """
        wanted = self._dialect.spellings[2].join(self._telling([*map(self._spelled, keys)]))
        allowed, values = shelves.query.sql_with_params()
        # With a LIMIT, PostgreSQL would read every row in order, hoping to meet a match soon.
        # With IN, SQLite would list every shelf allowed before it looked for a word.
        sql = (
            f"WITH allowed (shelf) AS NOT MATERIALIZED ({allowed}) "
            f"SELECT rowid FROM {self._name} WHERE {self._dialect.match.format_map(self._names)} "
            "AND rowid < %s AND rowid >= %s "
            f"AND EXISTS (SELECT 1 FROM allowed WHERE shelf = {self._name}.rowid >> {_ID_BITS}) "
            "ORDER BY rowid DESC"
        )
        for stretch in pairwise(map(_packed, bounds)):
            with connection.cursor() as cursor:
                cursor.execute(sql, [*values, wanted, *stretch])
                for (packed,) in cursor:
                    yield packed >> _ID_BITS, packed & _LAST_ID

    def catch_up(self, seconds: float) -> bool:
        """Work for about so long, in the game's own thread. Returns whether all is done."""
        out_of_time = time.monotonic() + seconds
        while self._step():
            if time.monotonic() > out_of_time:
                return False
        return True

    def _step(self) -> bool:
        ((mark, is_merging),) = self._run("SELECT mark, is_merging FROM {index}_state")
        if is_merging:
            self._merge(_PAGES_A_STEP)
            return True
        return self._refresh_stale(mark) or self._add_new(mark)

    def _some(self, rows: QuerySet[M]) -> dict[Address, str]:
        """The keys of the first few, since one long post is as much work as fifty short ones."""
        found, left = {}, _KEYS_A_STEP
        for row in rows.order_by("pk")[:_ROWS_A_STEP]:
            shelf = getattr(row, self._shelf) or 0
            keys = sorted(self._keys_of(row)) if shelf else []
            found[shelf, row.pk] = " ".join(keys)
            if (left := left - len(keys)) < 0:
                break
        return found

    def _add(self, found: dict[Address, str]) -> None:
        if connection.vendor == "sqlite":
            self._run("UPDATE {index}_state SET is_merging = true")
        # FTS5 starts a new segment whenever a rowid is out of order.
        rows = [(_packed(address), keys) for address, keys in sorted(found.items()) if keys]
        with connection.cursor() as cursor:
            cursor.executemany(self._dialect.add.format_map(self._names), rows)

    def _add_new(self, mark: int) -> bool:
        if found := self._some(self._rows.filter(pk__gt=mark)):
            self._add(found)
            self._run("UPDATE {index}_state SET mark = %s", max(pk for _, pk in found))
        return bool(found)

    def _refresh_stale(self, mark: int) -> bool:
        stale = self._run("SELECT id, shelf FROM {index}_stale ORDER BY id LIMIT %s", _ROWS_A_STEP)
        if not stale:
            return False
        indexed = {pk: shelf or 0 for pk, shelf in stale if pk <= mark}
        kept = set(self._rows.filter(pk__in=indexed).values_list("pk", flat=True))
        found = self._some(self._rows.filter(pk__in=kept))
        last = stale[-1][0] if len(found) == len(kept) else max(pk for _, pk in found)
        for address in sorted((shelf, pk) for pk, shelf in indexed.items() if pk <= last):
            self._run("DELETE FROM {index} WHERE rowid = %s", _packed(address))
        self._add(found)
        self._run("DELETE FROM {index}_stale WHERE id <= %s", last)
        if any(pk <= last and pk not in kept for pk in indexed):
            self._run("UPDATE {index}_state SET has_erased = true")
        return True

    def _merge(self, pages: int) -> None:
        """Two changes mean that work was done: https://sqlite.org/fts5.html#the_merge_command"""
        ((before,),) = self._run("SELECT total_changes()")
        self._run("INSERT INTO {index} ({index}, rank) VALUES ('merge', %s)", pages)
        self._run("UPDATE {index}_state SET is_merging = total_changes() - %s >= 2", before)

    def sweep(self) -> None:
        """FTS5 keeps a deleted row's words until it merges everything. This begins that."""
        ((has_erased,),) = self._run("SELECT has_erased FROM {index}_state")
        if has_erased and connection.vendor == "sqlite":
            self._run("UPDATE {index}_state SET has_erased = false, sweeps = sweeps + 1")
            self._merge(-_PAGES_A_STEP)
