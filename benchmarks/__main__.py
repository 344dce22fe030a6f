"""Run the same bots against Dreamhall and its peers, on loopback.

docs/operators/speed.md has the method.
"""

import gc
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import psutil

from benchmarks import plot, report, results, usage
from benchmarks.failure import BenchmarkFailed, bounded_run
from benchmarks.rows import (
    board,
    catalog,
    crowd,
    cues,
    history,
    hubs,
    inbox,
    logins,
    phone,
    room,
    saturated,
    sizes,
    worst,
)
from benchmarks.servers.base import Server
from benchmarks.servers.stock import EvenniaWithoutNagle, StockEvennia
from benchmarks.servers.tinymux import TinyMux
from benchmarks.stage import Stage, progress
from server.child import allow_many_connections

_ROWS: dict[str, Callable[[Stage], results.Row]] = {
    "room": room.measure,
    "saturated": saturated.measure,
    "logins": logins.measure,
    "history": history.measure,
    "years": history.measure_years,
    "inbox": inbox.measure,
    "board": board.measure,
    "catalog": catalog.measure,
    "sizes": sizes.measure,
    "hubs": hubs.measure,
    "cues": cues.measure,
    "phone": phone.measure,
    "worst": worst.measure,
    "crowd": crowd.measure,
}
_PEERS: dict[str, type[Server]] = {
    "stock": StockEvennia,
    "nodelay": EvenniaWithoutNagle,
    "tinymux": TinyMux,
}
_RESULTS, _PLOT = Path("benchmarks/results.json"), Path("docs/images/speed.svg")
_SOAK_MINUTES, _QUICK_SOAK_MINUTES = 20, 0.1
_SECONDS_BESIDES_THE_SOAK = 3600
_FILE = click.Path(dir_okay=False, path_type=Path)
_FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)


@click.command(help=f"{__doc__}\n\nROWS are any of {', '.join(_ROWS)}; by default, all but years.")
@click.argument("rows", nargs=-1, type=click.Choice(list(_ROWS)), metavar="[ROWS]...")
@click.option("--quick", is_flag=True, help="Tiny sizes, to see that it works. Saves nothing.")
@click.option("--skip", multiple=True, type=click.Choice([*_PEERS, "peers"]), help="Leave out.")
@click.option(
    "--soak",
    type=click.FloatRange(0, 1440, min_open=True),
    metavar="MINUTES",
    help=f"How long the crowd plays.  [default: {_SOAK_MINUTES}]",
)
@click.option("--keep", type=_FOLDER, help="Keep the worlds here, and use those already here.")
@click.option("--profile", type=_FOLDER, help="Attach py-spy to Dreamhall; write its stacks here.")
@click.option("--results", "saved", type=_FILE, help=f"Merged into.  [default: {_RESULTS}]")
@click.option("--plot", "picture", type=_FILE, help=f"SVG or PNG.  [default: {_PLOT}]")
@click.option("--report", "only_report", is_flag=True, help="Only print and plot what is saved.")
def main(
    rows: tuple[str, ...],
    quick: bool,
    skip: tuple[str, ...],
    soak: float | None,
    keep: Path | None,
    profile: Path | None,
    saved: Path | None,
    picture: Path | None,
    only_report: bool,
) -> None:
    if not quick:
        saved, picture = saved or _RESULTS, picture or _PLOT
    found = results.load(saved) if saved else {}
    failed = []
    if not only_report:
        if profile:
            usage.find_profiler()
        soak_seconds = 60 * (soak or (_QUICK_SOAK_MINUTES if quick else _SOAK_MINUTES))
        run = results.this_run(is_quick=quick)
        allow_many_connections()
        # A collection in the bots would pass for a slow server.
        gc.disable()
        with bounded_run(int(soak_seconds) + _SECONDS_BESIDES_THE_SOAK) as running:
            scratch = Path(running.enter_context(TemporaryDirectory(prefix="dreamhall-bench-")))
            stage = Stage(scratch, keep or scratch, _peers(skip), quick, soak_seconds, profile)
            for name in rows or (one for one in _ROWS if one != "years"):
                if not (row := _measure(name, stage)):
                    failed.append(name)
                    continue
                results.merge(found, name, row, run)
                if saved:
                    results.save(found, saved)
    if found:
        click.echo(report.markdown(found))
    if picture and plot.draw(found, picture):
        progress(f"Drew {picture}")
    if failed:
        raise BenchmarkFailed(f"These rows failed, and have no new figures: {', '.join(failed)}.")
    if not found:
        raise BenchmarkFailed("No results are saved yet.")


def _peers(skip: tuple[str, ...]) -> list[type[Server]]:
    peers = [kind for name, kind in _PEERS.items() if not {name, "peers"} & set(skip)]
    if TinyMux in peers and not TinyMux.is_installed():
        progress("TinyMUX is left out. To have it: apt-get install tinymux")
        peers.remove(TinyMux)
    return peers


def _measure(name: str, stage: Stage) -> results.Row | None:
    """One row's failure does not cost the others."""
    progress(f"--- {name}")
    try:
        return _ROWS[name](stage)
    except (BenchmarkFailed, OSError, psutil.Error) as failure:
        progress(f"{name} failed: {failure}")
        return None
    finally:
        gc.collect()


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
