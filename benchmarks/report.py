"""The results, as Markdown."""

from collections.abc import Iterable, Iterator, Sequence

from benchmarks import goals
from benchmarks.goals import LONGEST_STALL_MS, OURS, STOCK, Goal
from benchmarks.results import Results
from benchmarks.rows import room

_PARTS = ("game", "portal", "bots")
_VERDICTS = {True: "yes", False: "**no**", None: "not measured"}


def number(value: float) -> str:
    """To three figures, but never with an exponent."""
    return f"{value:,.0f}" if value >= 999.5 else f"{value:.3g}"


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _goal(goal: Goal) -> tuple[str, ...]:
    def times(ratio: float) -> str:
        """As the goal itself is put."""
        return f"1/{number(1 / ratio)}" if goal.bound < 1 and ratio < 1 else number(ratio)

    reference = "" if goal.reference is None else f": {number(goal.reference)}"
    return (
        goal.work,
        f"{number(goal.measured)} {goal.unit}",
        goal.against + reference,
        "" if goal.ratio is None else times(goal.ratio),
        f"{'at least' if goal.is_more_better else 'at most'} {times(goal.bound)}",
        _VERDICTS[goal.is_met],
    )


def _delays(results: Results) -> Iterator[tuple[str, ...]]:
    timed = [
        (f"Room, {pacing}", server, figures[pacing])
        for pacing in room.PACINGS
        for server, figures in results.get("room", {}).items()
    ]
    for server, figures in results.get("crowd", {}).items():
        timed.append((f"{figures['players']:,} players", server, figures))
    for server, figures in results.get("logins", {}).items():
        work = f"{figures['logins']} logins, taking {figures['seconds_to_admit']:.1f} s"
        timed.append((work, server, figures))
    for work, server, figures in timed:
        times = (number(figures[key]) for key in ("median_ms", "p99_ms", "worst_ms"))
        yield work, server, f"{figures['count']:,}", *times


def _cpu(results: Results) -> Iterator[tuple[str, ...]]:
    for name in ("saturated", "crowd"):
        for server, figures in results.get(name, {}).items():
            work = "Saturated" if name == "saturated" else f"{figures['players']:,} players"
            rate = figures.get("a_second") or figures["count"] / figures["seconds"]
            shares = (figures["cpu"].get(part) for part in _PARTS)
            yield work, server, number(rate), *("" if s is None else f"{s:.0%}" for s in shares)


def _stalls(results: Results) -> Iterator[tuple[str, ...]]:
    row = results.get("worst", {})
    ours, stock = (row.get(server, {}).get("cases", {}) for server in (OURS, STOCK))
    for case, figures in ours.items():
        stall = figures["worst_ms"]
        theirs = number(stock[case]["worst_ms"]) if case in stock else ""
        yield case, number(stall), theirs, _VERDICTS[stall <= LONGEST_STALL_MS]


def _notes(results: Results) -> Iterator[str]:
    if crowd := results.get("crowd", {}).get(OURS):
        yield (
            f"Among the {crowd['players']:,} players, {crowd['fights']} fights logged "
            f"{crowd['fight_lines']:,} lines, and {crowd['browsers']} browsers were sent "
            f"{crowd['events']:,} events. The bots sent 99 lines in 100 within "
            f"{number(crowd['bots_late_p99_ms'])} ms of when they were due."
        )
        if errands := crowd.get("errands"):
            done = (
                f"{one['count']:,} {kind} ({number(one['p99_ms'])})"
                for kind, one in errands.items()
            )
            yield (
                f"Beside the poses, with each p99 in ms: {', '.join(done)}. The stand-ins had "
                f"{crowd['pushes']:,} pushes and {crowd['emails']:,} emails. At the end, "
                f"{crowd['unindexed']:,} entries were yet to be indexed."
            )
    runs = {name: [one["run"] for one in row.values()] for name, row in results.items()}
    everything = [run for row in runs.values() for run in row]
    machines = " and on ".join(sorted({run["machine"] for run in everything}))
    yield f"Measured on {machines}."
    if mixed := [name for name, row in runs.items() if len({run["began"] for run in row}) > 1]:
        yield f"These rows compare figures from different runs: {', '.join(mixed)}."
    if any(run["is_quick"] for run in everything):
        yield "Some of these are from --quick, whose sizes are too small to mean anything."


def markdown(results: Results) -> str:
    tables = {
        ("Work", "Dreamhall", "Against", "Ratio", "Goal", "Met"): map(_goal, goals.of(results)),
        ("Delay, in ms", "Server", "Poses", "Median", "p99", "Worst"): _delays(results),
        ("Share of one core", "Server", "Poses/s", "Game", "Portal", "Bots"): _cpu(results),
        ("Stall, in ms", OURS, STOCK, f"At most {LONGEST_STALL_MS}"): _stalls(results),
    }
    drawn = (_table(heads, rows) for heads, found in tables.items() if (rows := list(found)))
    return "\n\n".join([*drawn, *_notes(results)])
