"""From delays to the saved figures, the table and the plot."""

from xml.etree import ElementTree

import pytest

from benchmarks import goals, plot, report, results
from benchmarks.failure import BenchmarkFailed

RUN = {"began": "first", "machine": "a test", "is_quick": False}
LATER = RUN | {"began": "second"}


def saturated(**rates):
    names = {"ours": goals.OURS, "stock": goals.STOCK}
    return {
        names[key]: {"players": 50, "a_second": rate, "cpu": {"game": 0.9, "bots": 0.05}}
        for key, rate in rates.items()
    }


def logins(milliseconds):
    return results.summary([milliseconds / 1000]) | {"logins": 30, "seconds_to_admit": 7}


def table(**rows):
    found = {}
    for name, row in rows.items():
        results.merge(found, name, row, RUN)
    return report.markdown(found)


def test_the_p99_is_by_nearest_rank():
    figures = results.summary([milliseconds / 1000 for milliseconds in range(200, 0, -1)])
    assert figures == pytest.approx(
        {"count": 200, "median_ms": 100.5, "p99_ms": 198, "worst_ms": 200}
    )


@pytest.mark.parametrize(
    ("rates", "cells"),
    [
        ({"ours": 1200, "stock": 200}, "1,200 poses/s | Stock Evennia: 200 | 6 | at least 6 | yes"),
        ({"ours": 1000, "stock": 200}, "| 5 | at least 6 | **no**"),
        ({"ours": 1000}, "| Stock Evennia |  | at least 6 | not measured"),
    ],
)
def test_a_goal_where_more_is_better(rates, cells):
    assert cells in table(saturated=saturated(**rates))


@pytest.mark.parametrize(
    ("ours", "cells"), [(20, "1/400 | at most 1/100 | yes"), (100, "1/80 | at most 1/100 | **no**")]
)
def test_a_goal_where_less_is_better(ours, cells):
    assert cells in table(logins={goals.OURS: logins(ours), goals.STOCK: logins(8000)})


@pytest.mark.parametrize(
    ("memory", "is_small", "is_steady"),
    [
        ([200, 300, 400, 400, 400, 400, 401, 401], True, True),
        ([400, 400, 400, 400, 410, 410, 420, 420], True, False),
        ([400, 701, 400, 400, 400, 400, 400, 400], False, True),
    ],
)
def test_memory_may_warm_up_but_not_grow(memory, is_small, is_steady):
    soak = {"players": 2000, "p99_ms": 5, "seconds": 1200, "memory_mb": memory}
    _, most, growth = goals.of({"crowd": {goals.OURS: soak}})
    assert (most.is_met, growth.is_met) == (is_small, is_steady)


def test_a_skipped_peer_keeps_its_figures_and_the_report_says_so(tmp_path):
    file, found = tmp_path / "results.json", {}
    results.merge(found, "saturated", saturated(ours=1000, stock=200), RUN)
    results.save(found, file)
    found = results.load(file)
    results.merge(found, "saturated", saturated(ours=2000), LATER)
    assert "| 10 | at least 6 | yes" in report.markdown(found)
    assert "different runs: saturated" in report.markdown(found)

    results.merge(found, "saturated", saturated(ours=2000), LATER | {"is_quick": True})
    assert "not measured" in report.markdown(found)


def test_a_file_of_something_else_is_refused(tmp_path):
    (file := tmp_path / "results.json").write_text("[1, 2]")
    with pytest.raises(BenchmarkFailed, match="does not hold results"):
        results.load(file)


def test_the_plot_is_an_svg_of_what_was_measured(tmp_path):
    file = tmp_path / "images/speed.svg"
    assert not plot.draw({}, file)
    assert plot.draw({"saturated": saturated(ours=1234, stock=200)}, file)
    assert ElementTree.parse(file).getroot().tag.endswith("svg")
    assert "1,234" in file.read_text()
