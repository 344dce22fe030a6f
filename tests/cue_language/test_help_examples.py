import re

import pytest
from msgspec.structs import replace

from tests.support.cue_stage import CELLAR, HALL, MANOR
from world import help as manual
from world.blueprint.plan import ExitPlan
from world.cue_language import checking, limits

PAGES = {name: (manual.FOLDER / f"cues/{name}.md").read_text() for name in ("cues", "cuewords")}
WITH_A_CRYPT = replace(
    MANOR, rooms=(replace(HALL, exits=(*HALL.exits, ExitPlan("down", "cellar"))), CELLAR)
)


@pytest.mark.parametrize("page", PAGES)
def test_every_whole_cue_in_the_help_is_right(page):
    blocks = re.findall(r"(?:^    .*\n)+", PAGES[page], re.MULTILINE)
    assert blocks
    for block in blocks:
        assert checking.mistakes(block, WITH_A_CRYPT, "hall") == []


def test_every_line_in_the_reference_is_right():
    lines = re.findall(r"^\| `([^`]+)`", PAGES["cuewords"], re.MULTILINE)
    assert len(lines) > 40
    for line in lines:
        assert checking.mistakes(f"when called\n{line}\ndone", MANOR, "hall") == []


def test_the_reference_states_the_limits(engine):
    from world.cues import pauses, runs, variables

    stated = re.findall(r"\d[\d,]*", PAGES["cuewords"].partition("## Limits")[2])
    assert [int(number.replace(",", "")) for number in stated] == [
        *(limits.LINES_PER_CUE, limits.STEPS_PER_CUE, limits.CUE_LIMIT, limits.NESTING_LIMIT),
        *(limits.CUES_PER_DREAM, limits.STEPS_PER_DREAM),
        *(limits.STEPS_PER_EVENT, limits.OUTPUT_PER_EVENT, runs.DEEDS_PER_EVENT),
        *(pauses.WAITS_PER_DREAM, variables.MOST_FOR_A_DREAM, variables.MOST_FOR_A_VISITOR),
        limits.VALUE_LIMIT,
    ]
