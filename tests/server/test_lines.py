from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from server.portal.lines import LineReader

CAP = 256 * 1024


def read(*packets):
    reader = LineReader()
    return [tuple(line) for packet in packets for line in reader.feed(packet)]


def texts(*packets):
    return [text for text, _ in read(*packets)]


@pytest.mark.parametrize("end", [b"\r\n", b"\r", b"\n", b"\r\0", b"\n\r"])
def test_a_line_is_given_as_soon_as_it_ends(end):
    assert texts(b"one" + end + end + b"two" + end[:1]) == ["one", "", "two"]


def test_an_unfinished_line_is_held():
    assert texts(b"one\r\ntw") == ["one"]


@given(
    st.lists(st.text("ab é🦊")),
    st.sampled_from(["\r\n", "\r", "\n", "\r\0", "\n\r"]),
    st.sets(st.integers(0, 40)),
)
def test_packets_may_be_cut_anywhere(lines, end, cuts):
    stream = "".join(line + end for line in lines).encode()
    edges = [0, *sorted(cuts), None]
    assert texts(*(stream[start:stop] for start, stop in pairwise(edges))) == lines


def test_what_is_not_utf_8_is_windows_1252():
    reader = LineReader()
    assert [line.text for line in reader.feed(b"plain\n")] == ["plain"]
    assert reader.speaks_utf8 is None
    assert [line.text for line in reader.feed(b"caf\xe9 \x93\x81\x94\n")] == ["café “\ufffd”"]
    assert reader.speaks_utf8 is False


def test_one_broken_letter_does_not_turn_a_utf_8_client_into_an_old_one():
    assert texts("é\n".encode(), "é".encode() + b"\xc3\n") == ["é", "é\ufffd"]


def test_a_backspace_from_a_terminal_that_sends_each_key_is_kept_for_cleaning():
    assert texts(*(bytes([byte]) for byte in "é\x7fe\r".encode())) == ["é\x7fe"]


def test_a_line_past_the_cap_is_counted_in_characters_and_not_kept():
    assert read(b"x" * CAP + b"\n") == [("x" * CAP, 0)]
    assert read(b"x" * CAP, b"x\nnext\n") == [("", CAP + 1), ("next", 0)]
    foxes = ("🦊" * 100_000).encode()
    assert read(foxes[:300_001], foxes[300_001:], b"\n") == [("", 100_000)]
