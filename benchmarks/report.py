"""Delays, summed up as a table."""

import math
from collections.abc import Mapping, Sequence
from statistics import median


def p99(delays: Sequence[float]) -> float:
    """By nearest rank, so it is a delay that really happened."""
    return sorted(delays)[math.ceil(len(delays) * 99 / 100) - 1]


def table(title: str, delays: Mapping[str, Sequence[float]], baseline: str) -> str:
    rows = [
        f"| {title} | Median | p99 | Ratio of medians |",
        "| --- | ---: | ---: | ---: |",
    ]
    for name, seconds in delays.items():
        ratio = median(seconds) / median(delays[baseline])
        rows.append(
            f"| {name} | {median(seconds) * 1000:.2f} ms | {p99(seconds) * 1000:.2f} ms "
            f"| {ratio:.1f} |"
        )
    return "\n".join(rows)
