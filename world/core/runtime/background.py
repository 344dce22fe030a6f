"""Runs slow work in a thread or in steps. Only that player's next line waits for it.

Its time is charged to their connection's share, as a command's is.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from twisted.internet import reactor
from twisted.internet.defer import Deferred, DeferredSemaphore

from world.core import paging
from world.core.transaction import after_commit, guarded

if TYPE_CHECKING:
    from world.core.protocols import Session
    from world.text.message import Block

# Hashing lets go of the interpreter, so it can have every core but the game's.
_hashing = DeferredSemaphore(max(1, min(4, (os.cpu_count() or 1) - 1)))
# Python takes turns with the game, so few may run at once. Logins do not queue behind it.
_python = DeferredSemaphore(2)
# The one spare is for `in_steps`.
_threads = ThreadPoolExecutor(max_workers=_hashing.limit + _python.limit + 1)


def queued() -> int:
    return len(_hashing.waiting) + len(_python.waiting)


def in_thread[T](work: Callable[[], T]) -> Deferred[Callable[[], T]]:
    """Fires with a function that returns the work's result, or raises its error."""
    done: Deferred[Callable[[], T]] = Deferred()
    game: Any = reactor
    future = _threads.submit(work)
    future.add_done_callback(lambda _: game.callFromThread(done.callback, future.result))
    return done


@contextmanager
def _charged(session: Session) -> Iterator[None]:
    began = time.thread_time()
    try:
        yield
    finally:
        session.deferred_seconds += time.thread_time() - began


def _run[T](
    queue: DeferredSemaphore, session: Session, work: Callable[[], T], then: Callable[[T], None]
) -> None:
    def finish(result: Callable[[], T]) -> Deferred[Any]:
        if session.sessid in session.sessionhandler:
            with _charged(session), guarded(session):
                then(result())
        return session.when_free()

    def start() -> None:
        session.pending = queue.run(in_thread, work).addCallback(finish)

    after_commit(start)


def run[T](session: Session, work: Callable[[], T], then: Callable[[T], None]) -> None:
    """For hashing, which has a core of its own and is free. `then` has its own transaction."""
    _run(_hashing, session, work, then)


def compute[T](session: Session, work: Callable[[], T], then: Callable[[T], None]) -> None:
    """For Python. `work` may read plain models, within `snapshot`, but no cached object."""
    _run(_python, session, _charged(session)(work), then)


def show(session: Session, work: Callable[[], list[Block]]) -> None:
    """Compute an answer, and page it."""
    compute(session, work, lambda blocks: paging.show(session, blocks))


def in_steps(session: Session, step: Callable[[], bool]) -> None:
    """Call `step` until it says that it is done, or is refused, or the player has gone.

    Each call has its own transaction, and others' lines run between them.
    """

    def take_one() -> bool:
        """Whether to go on. A step that could not be committed is the last."""
        stored: list[bool] = []
        with _charged(session), guarded(session):
            is_done = step()
            after_commit(lambda: stored.append(is_done))
        return stored == [False]

    async def take_all() -> None:
        goes_on = True
        while goes_on:
            # The round trip lets the reactor read its sockets.
            await in_thread(lambda: None)
            goes_on = session.sessid in session.sessionhandler and take_one()

    def start() -> None:
        session.pending = Deferred.fromCoroutine(take_all())

    after_commit(start)
