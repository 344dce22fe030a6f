"""The measuring code, against a server whose every byte the test sends."""

import socket
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager

import pytest

from benchmarks.bots import LOOPBACK, Crowd
from benchmarks.failure import BenchmarkFailed
from benchmarks.poses import Poses, pose_text
from benchmarks.rows.room import time_pose

POSE = pose_text(0)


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
        delay = thread.submit(time_pose, Poses(crowd), crowd.bots[0], crowd.bots)
        with poser.makefile("rb") as typed:
            assert typed.readline() == f"pose {POSE}\r\n".encode()
        prompt.sendall(f"Poser {POSE}\r\n".encode())
        slow.sendall(f"Poser {pose_text(1)}\r\nPoser {POSE[:-1]}".encode())
        assert not wait([delay], timeout=0.1).done
        slow.sendall(POSE[-1].encode())
        assert delay.result() >= 0.1


def test_a_pose_that_never_arrives_fails_the_run():
    with (
        three_bots(patience_seconds=0.05) as (crowd, _),
        pytest.raises(BenchmarkFailed, match="never heard"),
    ):
        time_pose(Poses(crowd), crowd.bots[0], crowd.bots)


def test_a_dropped_listener_fails_the_run():
    with three_bots() as (crowd, (_, _, slow)):
        slow.close()
        with pytest.raises(BenchmarkFailed, match="hung up on Slow"):
            time_pose(Poses(crowd), crowd.bots[0], crowd.bots)


def test_poses_are_distinct_and_400_characters_long():
    texts = {pose_text(number) for number in range(1000)}
    assert len(texts) == 1000
    assert {len(text) for text in texts} == {400}


def test_one_listener_hearing_twice_does_not_stand_in_for_another():
    with three_bots() as (crowd, (poser, prompt, slow)):
        poses = Poses(crowd)
        first, second = (poses.send(crowd.bots[0], crowd.bots) for _ in range(2))
        for end in (poser, prompt, prompt):
            end.sendall(f"{pose_text(0)}\r\n{pose_text(1)}\r\n".encode())
        slow.sendall(pose_text(1).encode())
        while not (arrived := poses.listen(30)):
            pass
        assert arrived == [second]
        assert crowd.bots[2] in first.yet_to_hear
