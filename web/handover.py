"""A view runs in a thread, and may only read plain models. All else is handed to the game."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from twisted.internet import reactor

from world.play.transaction import transaction


def in_game[T](work: Callable[[], T]) -> T:
    """Run it as a command would be run. Every player waits meanwhile, so it must be brief.

    It must not return a cached object, nor a record that one holds.
    """
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            with transaction():
                result = work()
        except Exception as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(result)

    if threading.current_thread() is threading.main_thread():
        run()
    else:
        game: Any = reactor
        game.callFromThread(run)
    return outcome.result()
