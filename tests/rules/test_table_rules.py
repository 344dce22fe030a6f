from datetime import UTC, datetime, timedelta

import pytest

from world.rules import serendipity, timestop
from world.rules.pose_order import current_round
from world.rules.retcon import find_typo
from world.text.message import Refusal

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("fit", "intl", "is_lucky", "target"),
    [
        ("ubiquitous", 10, False, 17),
        ("appropriate", 10, False, 14),
        ("common", 10, False, 11),
        ("uncommon", 10, False, 8),
        ("inappropriate", 10, False, 5),
        ("common", 12, True, 14),
        ("uncommon", 7, False, 5),
    ],
)
def test_serendipity_targets(fit, intl, is_lucky, target):
    assert serendipity.target(serendipity.modifiers(fit, intl, is_lucky=is_lucky)) == target


@pytest.mark.parametrize("item", ["a sword", "Longsword", "shield with a crest", "plate armour"])
def test_serendipity_finds_no_arms(item):
    with pytest.raises(Refusal, match="weapon or armor"):
        serendipity.check_prop(item)


@pytest.mark.parametrize("item", ["a password", "a sword rack", "a silver dagger", "a crossword"])
def test_serendipity_allows_what_only_sounds_like_arms(item):
    assert serendipity.check_prop(item) is None


@pytest.mark.parametrize(
    ("authors", "present", "posed", "yet_to_pose"),
    [
        ([1], [1, 2, 3], (1,), (2, 3)),
        ([2, 1, 3], [1, 2, 3], (), (2, 1, 3)),
        ([2, 1, 3, 2], [1, 2, 3], (2,), (1, 3)),
        ([1, 2, 1], [1, 2, 3], (1,), (2, 3)),
        ([1, 9, 2], [1, 2, 3], (1, 2), (3,)),
    ],
)
def test_pose_order(authors, present, posed, yet_to_pose):
    found = current_round(authors, present)
    assert (found.posed, found.yet_to_pose) == (posed, yet_to_pose)


def minutes_ago(start, end):
    return NOON - timedelta(minutes=start), NOON - timedelta(minutes=end)


def test_short_timestops_share_one_allowance():
    allowed = timestop.time_allowed([minutes_ago(30, 25), minutes_ago(10, 4)], NOON)
    assert allowed == timedelta(minutes=8, seconds=20)


def test_an_hours_rest_restores_the_allowance():
    assert timestop.time_allowed([minutes_ago(80, 60)], NOON) == timedelta(minutes=20)
    with pytest.raises(Refusal, match="1 minute to go"):
        timestop.time_allowed([minutes_ago(79, 59)], NOON)


@pytest.mark.parametrize(
    ("text", "old", "places"),
    [("other the", "the", [(6, 9)]), ("don’t", "don't", [(0, 5)]), ("Teh a.c", "teh", [(0, 3)])],
)
def test_a_typo_is_found_as_a_whole_word_first(text, old, places):
    assert find_typo(text, old) == places
