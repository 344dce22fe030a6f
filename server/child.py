"""Sets up and runs a child process, which is the Portal or the game."""

import faulthandler
import gc
import os
import resource
import signal
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from server.launch import Launch
from world.core import clock
from world.internals import steady_timers

_LOG_BYTES = 5_000_000
_LOGS_KEPT = 5
# With 5,000 players a full collection takes over 100 ms, and finds next to nothing. Python's 10
# would have one every quarter of a minute.
_COLLECTIONS_TO_A_FULL_ONE = 300
_REPORTS, _EARLY_ERRORS = 1, 2


def report(line: str) -> None:
    """Tell the operator, by way of the `dreamhall` command."""
    with suppress(OSError):
        os.write(_REPORTS, f"{line}\n".encode())


def follow_parent() -> None:
    """Stop when the `dreamhall` command is gone, however it went."""

    def wait_for_it() -> None:
        os.read(0, 1)
        os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=wait_for_it, daemon=True).start()


def keep_steady_time() -> None:
    """Before any timer is set. Twisted's would all wait longer if the system's clock went back."""
    clock.advance_to(Launch.current().started_at)
    from twisted.internet import reactor

    steady_timers.install(reactor)


def hasten_loading() -> None:
    """Imports make little garbage, and looking for it takes a fifth of their time."""
    gc.disable()


def allow_many_connections() -> None:
    usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, min(most, 65_536)), most))


def begin_logging(path: str) -> None:
    """Send the log, and anything printed, to a file that rotates."""
    from evennia.utils.logger import GetServerLogObserver
    from twisted.logger import globalLogBeginner
    from twisted.python.logfile import LogFile

    file = LogFile(Path(path).name, str(Path(path).parent), _LOG_BYTES, None, _LOGS_KEPT)
    globalLogBeginner.beginLoggingTo([GetServerLogObserver()(file)])


def run_application() -> None:
    import evennia
    from twisted.application.app import startApplication
    from twisted.application.service import IService

    from server.wire import reactor

    faulthandler.enable(_EARLY_ERRORS)
    # What is loaded by now lives for good, so the collector need not pause over it again.
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], _COLLECTIONS_TO_A_FULL_ONE)
    gc.enable()
    service: Any = IService(evennia.TWISTED_APPLICATION)
    service.privilegedStartService()
    startApplication(evennia.TWISTED_APPLICATION, save=False)
    reactor.run()
