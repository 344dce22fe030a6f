"""The `dreamhall` command, but it imports the code once and forks each process from that.

Imports are nine tenths of a restart. All that comes after them runs as it always does.
Once `dreamhall` itself is killed, SIGUSR1 starts another.
"""

import gc
import importlib
import os
import runpy
import signal
import subprocess
import sys
import traceback
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from server import cli, processes
from server.launch import Launch

_LOADED_LATE = (
    "server.portal.service",
    "server.portal.sessions",
    "web.urls",
    "server.game.service",
)


def _load(data):
    import django
    import evennia
    from django.db import connection

    from world.core import features

    gc.disable()
    os.environ.update(Launch(data, throttle=False, part="game").as_environment())
    django.setup()
    evennia._init()
    # So that each process builds a service of its own.
    evennia._LOADED = False
    features.installed()
    for name in _LOADED_LATE:
        importlib.import_module(name)
    from server.storage import tables
    from world.cue_language.grammar import line_parser

    # These import the migrations, and compile the grammar.
    tables.pending()
    line_parser()
    connection.close()
    gc.freeze()


def _become(module, inherited):
    """Takes the place of `exec`."""
    from twisted.internet import reactor

    for descriptor in [int(each.name) for each in Path("/proc/self/fd").iterdir()]:
        if descriptor > 2 and descriptor not in inherited:
            os.closerange(descriptor, descriptor + 1)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)
    # Once collected, the parent's poller would close a descriptor that is now something else.
    _kept = vars(reactor).copy()
    reactor.__init__()
    try:
        runpy.run_module(module, run_name="__main__")
    except BaseException:
        traceback.print_exc()
    os._exit(0)


def _fork(command, *, env, pass_fds, **options):
    os.environ.update(env)
    become = partial(_become, command[-1], pass_fds)
    return subprocess.Popen(command, preexec_fn=become, restore_signals=False, **options)


def _serve(arguments):
    """Whether it was killed."""
    if not (pid := os.fork()):
        cli.main(arguments)
    signal.signal(signal.SIGTERM, lambda *_: os.kill(pid, signal.SIGTERM))
    was_killed = os.WIFSIGNALED(os.waitpid(pid, 0)[1])
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    return was_killed


def main(arguments):
    processes.subprocess = SimpleNamespace(**vars(subprocess) | {"Popen": _fork})
    asked, ask = os.pipe()
    signal.signal(signal.SIGUSR1, lambda *_: os.write(ask, b"."))
    _load(arguments[arguments.index("--data") + 1])
    while _serve(arguments):
        os.read(asked, 1)


if __name__ == "__main__":
    main(sys.argv[1:])
