"""The comparisons with other servers, and the soak's memory, as one picture."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from benchmarks.goals import OURS
from benchmarks.report import number
from benchmarks.results import Figures, Results
from benchmarks.rows import room

# The picture brings its own background, so it reads the same on a light page and a dark one.
_PAPER, _INK, _OUR_COLOUR, _PEER_COLOUR = "#fbfaf7", "#26232b", "#5b3fa8", "#a39fab"
_STYLE: dict[Any, object] = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "axes.facecolor": _PAPER,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.color": _INK,
    # So that the same figures give the same file.
    "svg.hashsalt": "speed",
}
_PANEL_INCHES = (4.6, 1.8)


def _comparisons(results: Results) -> Iterator[tuple[str, dict[str, float]]]:
    if row := results.get("room"):
        for pacing in room.PACINGS:
            title = f"Room of {row[OURS]['players']}, {pacing}: median ms"
            yield title, {server: one[pacing]["median_ms"] for server, one in row.items()}
    if row := results.get("saturated"):
        title = "Saturated: poses a second (more is better)"
        yield title, {server: one["a_second"] for server, one in row.items()}
    if row := results.get("logins"):
        title = f"While {row[OURS]['logins']} log in: others' p99 ms"
        yield title, {server: one["p99_ms"] for server, one in row.items()}
    if row := results.get("crowd"):
        delays = {f"{server}, {one['players']:,}": one["p99_ms"] for server, one in row.items()}
        yield "Players in rooms of 8: p99 ms", delays


def _bars(axes: Axes, title: str, values: dict[str, float]) -> None:
    colours = [_OUR_COLOUR if name.startswith(OURS) else _PEER_COLOUR for name in values]
    bars = axes.barh(list(values), list(values.values()), color=colours, height=0.6)
    axes.bar_label(bars, list(map(number, values.values())), padding=3)
    axes.set(title=title, xticks=[], xlim=(0, 1.2 * max(values.values())))
    axes.spines["bottom"].set_visible(False)
    axes.tick_params(length=0)
    axes.invert_yaxis()


def _memory(axes: Axes, soak: Figures) -> None:
    memory = soak["memory_mb"]
    minutes = [step * soak["seconds"] / 60 / (len(memory) - 1) for step in range(len(memory))]
    axes.plot(minutes, memory, color=_OUR_COLOUR)
    axes.set(title=f"{OURS} with {soak['players']:,}: MB in all", xlabel="minutes")
    axes.set(xlim=(0, minutes[-1]), ylim=(0, 1.3 * max(memory)))


def draw(results: Results, file: Path) -> bool:
    """False if there is nothing to draw."""
    comparisons, soak = list(_comparisons(results)), results.get("crowd", {}).get(OURS)
    if not (panels := len(comparisons) + bool(soak)):
        return False
    (width, height), rows = _PANEL_INCHES, (panels + 1) // 2
    with matplotlib.rc_context(_STYLE):
        figure = Figure((2 * width, rows * height), facecolor=_PAPER, layout="constrained")
        for place, (title, values) in enumerate(comparisons, 1):
            _bars(figure.add_subplot(rows, 2, place), title, values)
        if soak:
            _memory(figure.add_subplot(rows, 2, panels), soak)
        file.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(file, metadata={"Date": None})
    return True
