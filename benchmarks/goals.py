"""Each goal, beside the figure that was measured for it."""

from collections.abc import Callable, Iterator
from statistics import mean
from typing import NamedTuple

from benchmarks.results import Figures, Results, Row
from benchmarks.rows import board, catalog, cues, history, hubs, inbox, room, sizes
from benchmarks.servers.dreamhall import Dreamhall
from benchmarks.servers.stock import StockEvennia
from benchmarks.servers.tinymux import TinyMux

OURS, STOCK, MUX = Dreamhall.name, StockEvennia.name, TinyMux.name
_MOST_MEGABYTES = 700
LONGEST_STALL_MS = 250
# The allocator moves by about this much with no leak behind it.
_NO_GROWTH = 1.01
# An idle game uses so few ticks of the clock that two alike differ by about this much.
_IDLE_DRIFT = 1.25
_INBOX_MS = 2_000
# A response within this feels immediate.
_NO_LAG_MS = 100


class Goal(NamedTuple):
    work: str
    unit: str
    measured: float
    against: str
    # None if that was not measured.
    reference: float | None
    # The most that measured / reference may be; or the least, where more is better.
    bound: float
    is_more_better: bool = False

    @property
    def ratio(self) -> float | None:
        return None if self.reference is None else self.measured / self.reference

    @property
    def is_met(self) -> bool | None:
        if self.ratio is None:
            return None
        return self.ratio >= self.bound if self.is_more_better else self.ratio <= self.bound


def _figure(row: Row, server: str, *path: str) -> float | None:
    if server not in row:
        return None
    *outer, last = path
    figures = row[server][outer[0]] if outer else row[server]
    return float(figures[last])


def _room(row: Row) -> Iterator[Goal]:
    for pacing in room.PACINGS:
        work = f"Room of {row[OURS]['players']}, {pacing}: median"
        ours = row[OURS][pacing]["median_ms"]
        for peer, bound in ((STOCK, 1 / 10), (MUX, 1.5)):
            yield Goal(work, "ms", ours, peer, _figure(row, peer, pacing, "median_ms"), bound)


def _saturated(row: Row) -> Iterator[Goal]:
    ours, stock = row[OURS]["a_second"], _figure(row, STOCK, "a_second")
    yield Goal("The room, saturated", "poses/s", ours, STOCK, stock, 6, is_more_better=True)


def _crowd(row: Row) -> Iterator[Goal]:
    ours = row[OURS]
    work, memory = f"{ours['players']:,} players", ours["memory_mb"]
    against = f"{STOCK} with {row[STOCK]['players']}" if STOCK in row else STOCK
    yield Goal(f"{work}: p99", "ms", ours["p99_ms"], against, _figure(row, STOCK, "p99_ms"), 1)
    yield Goal(f"{work}: most memory", "MB", max(memory), "the limit", _MOST_MEGABYTES, 1)
    quarter = max(1, len(memory) // 4)
    yield Goal(
        f"{work}: memory in the last quarter of {ours['seconds'] / 60:.3g} minutes",
        "MB",
        mean(memory[-quarter:]),
        "the second quarter",
        mean(memory[quarter : 2 * quarter]),
        _NO_GROWTH,
    )


def _logins(row: Row) -> Iterator[Goal]:
    work = f"Others' p99 while {row[OURS]['logins']} log in"
    yield Goal(work, "ms", row[OURS]["p99_ms"], STOCK, _figure(row, STOCK, "p99_ms"), 1 / 100)


def _history(row: Row) -> Iterator[Goal]:
    usual, tenfold = row["usual"], row["tenfold"]
    for work in (one for one in history.WORK if one in usual):
        yield Goal(
            f"{tenfold['entries']:,} entries: {work}",
            "ms",
            tenfold[work]["median_ms"],
            f"{usual['entries']:,} entries",
            usual[work]["median_ms"],
            1.5,
        )
    for game in (one for one in (usual, tenfold) if "backup" in one):
        during, before = game["backup"], game["no backup"]["p99_ms"]
        how_long = f"{'a whole' if during['is_whole'] else 'the start of a'} backup"
        work = f"{game['entries']:,} entries: p99 during {how_long} ({during['seconds']:.0f} s)"
        yield Goal(work, "ms", during["p99_ms"], "no backup", before, 1.5)


def _inbox(row: Row) -> Iterator[Goal]:
    usual, tenfold = row["usual"], row["tenfold"]
    work = f"`inbox`, {inbox.SCENES} scenes of {tenfold['posts']:,} posts"
    against = f"{usual['posts']:,} posts"
    yield Goal(work, "ms", tenfold["median_ms"], against, usual["median_ms"], 1.5)


def _board(row: Row) -> Iterator[Goal]:
    usual, tenfold = row["usual"], row["tenfold"]
    for work in board.WORK:
        yield Goal(
            f"{tenfold['threads']:,} threads: {work}",
            "ms",
            tenfold[work]["median_ms"],
            f"{usual['threads']:,} threads",
            usual[work]["median_ms"],
            1.5,
        )


def _catalog(row: Row) -> Iterator[Goal]:
    for work in catalog.WORK:
        house, book = row["house"][work]["ms"], row["book"][work]["ms"]
        with_entries = f"{catalog.HOUSE_ENTRIES} house entries: {work}"
        yield Goal(with_entries, "ms", house, "the book alone", book, 1.5)


def _sizes(row: Row) -> Iterator[Goal]:
    for work, counted in sizes.WORK.items():
        usual: Figures = row["usual"][work]
        tenfold: Figures = row["tenfold"][work]
        yield Goal(
            f"{work}, {tenfold['size']} {counted}",
            "ms",
            tenfold["ms"],
            f"{usual['size']} {counted}",
            usual["ms"],
            tenfold["size"] / usual["size"],
        )


def _hubs(row: Row) -> Iterator[Goal]:
    small, large = row["rooms"]["small"], row["rooms"]["large"]
    for work in hubs.MOVES:
        against = f"a room of {small['size']}"
        yield Goal(f"Room of {large['size']}: {work}", "ms", large[work], against, small[work], 10)
    for work, delays in row["rooms"]["rushes"].items():
        yield Goal(f"{work}: stall", "ms", delays["worst_ms"], "the limit", LONGEST_STALL_MS, 1)
    usual, tenfold = row["usual"], row["tenfold"]
    work = max(usual["ms"], key=lambda one: tenfold["ms"][one] / usual["ms"][one])
    slowed = f"{tenfold['size']:,} of everything: the most slowed of {len(usual['ms'])}, {work}"
    yield Goal(slowed, "ms", tenfold["ms"][work], f"{usual['size']:,}", usual["ms"][work], 1.5)


def _cues(row: Row) -> Iterator[Goal]:
    posing, idle, churning = (row[OURS][part] for part in ("posing", "idle", "churning"))
    work, none = f"A pose beside {cues.UNMATCHED} cues: median", posing["none"]["median_ms"]
    yield Goal(work, "ms", posing["unmatched"]["median_ms"], "no cues", none, 1.1)
    work = f"{idle['dreams']} empty Dreams with timers: the idle game"
    yield Goal(work, "% of a core", idle["timers"], "no timers", idle["none"] or None, _IDLE_DRIFT)
    work = f"Others' p99 beside {cues.BUSY_DREAMS} Dreams' worst cues"
    yield Goal(work, "ms", churning["worst"]["p99_ms"], "usual", churning["usual"]["p99_ms"], 2)


def _phone(row: Row) -> Iterator[Goal]:
    work, returning = "A phone, returning: the inbox", row["returning"]["median_ms"]
    yield Goal(work, "ms", returning, "the limit", _INBOX_MS, 1)
    yield Goal(work, "ms", returning, "an empty cache", row["uncached"]["median_ms"], 1)
    short, long = row["short"], row["long"]
    scene, against = f"A phone, {long['posts']:,} posts", f"{short['posts']} posts"
    yield Goal(f"{scene}: opening", "ms", long["opening_ms"], "the limit", _INBOX_MS, 1)
    for part, what in (("frames", "a frame of scrolling"), ("keys", "a key")):
        work, ours = f"{scene}: {what}", long[part]
        yield Goal(
            f"{work}, median", "ms", ours["median_ms"], against, short[part]["median_ms"], 1.5
        )
        yield Goal(f"{work}, worst", "ms", ours["worst_ms"], "the limit", _NO_LAG_MS, 1)


def _worst(row: Row) -> Iterator[Goal]:
    cases = row[OURS]["cases"]
    longest = max(one["worst_ms"] for one in cases.values())
    work = f"The longest stall, in {len(cases)} costly cases"
    yield Goal(work, "ms", longest, "the limit", LONGEST_STALL_MS, 1)


_BY_ROW: dict[str, Callable[[Row], Iterator[Goal]]] = {
    "room": _room,
    "saturated": _saturated,
    "crowd": _crowd,
    "logins": _logins,
    "history": _history,
    "years": _history,
    "inbox": _inbox,
    "board": _board,
    "catalog": _catalog,
    "sizes": _sizes,
    "hubs": _hubs,
    "cues": _cues,
    "phone": _phone,
    "worst": _worst,
}


def of(results: Results) -> list[Goal]:
    rows = ((goals, results[name]) for name, goals in _BY_ROW.items() if name in results)
    return [goal for goals, row in rows for goal in goals(row)]
