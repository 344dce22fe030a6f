"""Figures, kept in a JSON file so that one row can be measured again without the rest."""

import math
import os
import platform
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from typing import Any

import msgspec

from benchmarks.failure import BenchmarkFailed

type Figures = dict[str, Any]
# By what was measured: a server, or a size.
type Row = dict[str, Figures]
type Results = dict[str, Row]


def p99(delays: Sequence[float]) -> float:
    """By nearest rank, so it is a delay that really happened."""
    return sorted(delays)[math.ceil(len(delays) * 99 / 100) - 1]


def summary(seconds: Sequence[float]) -> Figures:
    return {
        "count": len(seconds),
        "median_ms": median(seconds) * 1000,
        "p99_ms": p99(seconds) * 1000,
        "worst_ms": max(seconds) * 1000,
    }


def this_run(*, is_quick: bool) -> Figures:
    return {
        "began": f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S}",
        "machine": f"{os.cpu_count()} cores, {platform.system()} on {platform.machine()}, "
        f"Python {platform.python_version()}",
        "is_quick": is_quick,
    }


def merge(results: Results, name: str, row: Row, run: Figures) -> None:
    """A peer that was skipped keeps its earlier figures, unless they are of other sizes."""
    earlier = results.get(name, {})
    kept = {key: one for key, one in earlier.items() if one["run"]["is_quick"] == run["is_quick"]}
    results[name] = kept | {key: figures | {"run": run} for key, figures in row.items()}


def load(file: Path) -> Results:
    if not file.exists():
        return {}
    try:
        return msgspec.json.decode(file.read_bytes(), type=dict[str, dict[str, dict[str, Any]]])
    except msgspec.DecodeError as error:
        raise BenchmarkFailed(f"{file} does not hold results: {error}.") from None


def save(results: Results, file: Path) -> None:
    file.write_bytes(msgspec.json.format(msgspec.json.encode(_rounded(results)), indent=1) + b"\n")


def _rounded(value: object) -> object:
    match value:
        case float():
            return float(f"{value:.5g}")
        case dict():
            return {key: _rounded(one) for key, one in value.items()}
        case list():
            return list(map(_rounded, value))
    return value
