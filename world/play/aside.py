"""Slow work, done off the game's thread. Only that player's next line waits for it."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from twisted.internet import reactor
from twisted.internet.defer import Deferred

from world.play.transaction import after_commit, guarded

if TYPE_CHECKING:
    from typeclasses.sessions import Session

# One core is left for the game.
_threads = ThreadPoolExecutor(max_workers=max(1, min(4, (os.cpu_count() or 1) - 1)))


def in_thread[T](work: Callable[[], T]) -> Deferred[Callable[[], T]]:
    """Fires with a function that returns the work's result, or raises its error."""
    done: Deferred[Callable[[], T]] = Deferred()
    game: Any = reactor
    future = _threads.submit(work)
    future.add_done_callback(lambda _: game.callFromThread(done.callback, future.result))
    return done


def run[T](session: Session, work: Callable[[], T], then: Callable[[T], None]) -> None:
    """`work` must not touch the database. `then` has a transaction of its own."""

    def finish(result: Callable[[], T]) -> Deferred[Any]:
        if session.sessid in session.sessionhandler:
            with guarded(session):
                then(result())
        return session.when_free()

    def start() -> None:
        session.pending = in_thread(work).addCallback(finish)

    after_commit(start)
