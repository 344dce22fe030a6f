import tracemalloc
from itertools import groupby, pairwise

from hypothesis import given
from hypothesis import strategies as st
from twisted.internet.task import Clock

from server.portal.telnet.keepalive import KeepAlive
from server.portal.telnet.stream import Command, Excess, StreamReader, Subnegotiation


def read(*packets):
    """The pieces, with neighbouring text joined."""
    reader = StreamReader()
    pieces = []
    for kind, run in groupby((one for packet in packets for one in reader.feed(packet)), type):
        alike = list(run)
        pieces += [b"".join(alike)] if kind is bytes else alike
    return pieces


def test_the_pieces_of_rfc_854_are_told_apart():
    stream = b"a\xff\xffb\xff\xf6\xff\xfb\xff\xff\xfa\x1f\0\xff\xff\xf0\x18\xff\xf0\xffc"
    assert read(stream) == [
        b"a\xffb",
        Command(b"\xf6"),
        Command(b"\xfb", b"\xff"),
        Subnegotiation(b"\x1f", b"\0\xff\xf0\x18"),
        b"\xffc",
    ]


@given(st.lists(st.sampled_from(b"\xff\xff\xff\xfa\xf0\xfb\xf1a\r")), st.sets(st.integers(0, 30)))
def test_packets_may_be_cut_anywhere(octets, cuts):
    stream, edges = bytes(octets), [0, *sorted(cuts), None]
    assert read(*(stream[start:stop] for start, stop in pairwise(edges))) == read(stream)


def test_an_endless_subnegotiation_is_reported_once_and_not_kept():
    reader, packet = StreamReader(), b"x" * 65_536
    assert list(reader.feed(b"\xff\xfa\xc9")) == []
    tracemalloc.start()
    firsts = [piece.is_first for _ in range(100) for piece in reader.feed(packet)]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert firsts == [True] + [False] * 99
    assert peak < 4 * len(packet)
    assert list(reader.feed(b"\xff\xf0look")) == [Excess(0, is_first=False), b"look"]


def test_a_nop_follows_each_minute_of_silence():
    clock, sent = Clock(), []
    keepalive = KeepAlive(sent.append, clock)
    keepalive.start()
    keepalive.has_heard = True
    clock.advance(60)
    assert sent == []
    clock.pump([60, 60])
    assert sent == [b"\xff\xf1"] * 2
    keepalive.stop()
    assert clock.getDelayedCalls() == []
