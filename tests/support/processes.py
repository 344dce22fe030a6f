"""Follows the processes that a server started, by id."""

import os
import signal
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests.support.clients import PATIENCE


def _state_and_parent(pid):
    with suppress(OSError):
        state, parent, *_ = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
        return state, int(parent)
    return None, None


def children_of(pid):
    if not Path("/proc/self/stat").exists():
        pytest.skip("Following processes needs Linux's /proc.")
    every = (int(path.name) for path in Path("/proc").glob("[0-9]*"))
    return [each for each in every if _state_and_parent(each)[1] == pid]


def running(pids):
    return [pid for pid in pids if _state_and_parent(pid)[0] not in (None, "Z", "X")]


def kill_outright(pid):
    """A process that the test started, and its children, with no chance to tidy up."""
    children = children_of(pid)
    # Held still first, so that none of them sees another die.
    for how in (signal.SIGSTOP, signal.SIGKILL):
        for each in (pid, *children):
            os.kill(each, how)
    return children


def eventually(is_so):
    """Polls, for what sends no word when it happens."""
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def outlasting(pids):
    """Wait for these to end, and give those that would not, having killed them."""
    eventually(lambda: not running(pids))
    for pid in (left := running(pids)):
        os.kill(pid, signal.SIGKILL)
    return left
