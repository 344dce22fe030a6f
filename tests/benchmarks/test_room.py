"""The measuring code, against a server whose every byte the test sends."""

import socket
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager

import pytest

from benchmarks import report, room
from benchmarks.bots import LOOPBACK, Crowd
from benchmarks.failure import BenchmarkFailed

POSE = room.pose_text(1)


@contextmanager
def three_bots(**options):
    """A crowd, and the server's end of each bot's connection."""
    with ExitStack() as stack:
        server = stack.enter_context(socket.create_server((LOOPBACK, 0)))
        crowd = stack.enter_context(closing(Crowd(server.getsockname()[1], **options)))
        ends = []
        for name in ("Poser", "Prompt", "Slow"):
            crowd.add(name)
            ends.append(stack.enter_context(server.accept()[0]))
            ends[-1].settimeout(30)
        yield crowd, ends


def test_the_clock_runs_until_the_last_listener_has_the_whole_pose():
    with three_bots() as (crowd, (poser, prompt, slow)), ThreadPoolExecutor() as thread:
        delay = thread.submit(room.time_pose, crowd, crowd.bots[0], POSE)
        with poser.makefile("rb") as typed:
            assert typed.readline() == f"pose {POSE}\r\n".encode()
        prompt.sendall(f"Poser {POSE}\r\n".encode())
        slow.sendall(f"Poser {room.pose_text(0)}\r\nPoser {POSE[:-1]}".encode())
        assert not wait([delay], timeout=0.1).done
        slow.sendall(POSE[-1].encode())
        assert delay.result() >= 0.1


def test_a_pose_that_never_arrives_fails_the_run():
    with (
        three_bots(patience_seconds=0.05) as (crowd, _),
        pytest.raises(BenchmarkFailed, match="never heard"),
    ):
        room.time_pose(crowd, crowd.bots[0], POSE)


def test_a_dropped_listener_fails_the_run():
    with three_bots() as (crowd, (_, _, slow)):
        slow.close()
        with pytest.raises(BenchmarkFailed, match="hung up on Slow"):
            room.time_pose(crowd, crowd.bots[0], POSE)


def test_poses_are_distinct_and_400_characters_long():
    texts = {room.pose_text(number) for number in range(1000)}
    assert len(texts) == 1000
    assert {len(text) for text in texts} == {400}


def test_the_table_gives_median_p99_and_ratio():
    ours = [milliseconds / 1000 for milliseconds in range(200, 0, -1)]
    delays = {"Ours": ours, "Theirs": [delay * 8 for delay in ours]}
    table = report.table("Pacing", delays, baseline="Ours")
    assert table.splitlines()[2:] == [
        "| Ours | 100.50 ms | 198.00 ms | 1.0 |",
        "| Theirs | 804.00 ms | 1584.00 ms | 8.0 |",
    ]
