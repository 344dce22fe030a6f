"""Runs the real `dreamhall` command."""

import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from tests.support.clients import Telnet, WebSocket

DREAMHALL = str(Path(sys.executable).with_name("dreamhall"))
PASSWORD = "plum-lantern-river"
# Beside a data folder whose game is in PostgreSQL.
URL_FILE = "database.url"
_READY = re.compile(r"is ready: telnet \S+ (\d+), or http://[^/]+:(\d+)/play/")


def clean_environment():
    """An operator's: without what `./run` and this test run have set for themselves."""
    ours = ("DREAMHALL", "DJANGO", "PYTHON")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


def dreamhall(*args, timeout=120, **variables):
    command = [DREAMHALL, *map(str, args)]
    environment = from_the_checkout() | variables
    if "--data" in args[:-1]:
        environment |= _database_of(args[args.index("--data") + 1])
    return subprocess.run(command, capture_output=True, text=True, timeout=timeout, env=environment)


def _database_of(data):
    file = Path(data).parent / URL_FILE
    return {"DREAMHALL_DATABASE_URL": file.read_text()} if file.is_file() else {}


def from_the_checkout():
    """Bytecode goes where `./run` keeps it, or nowhere."""
    if sys.pycache_prefix:
        return clean_environment() | {"PYTHONPYCACHEPREFIX": sys.pycache_prefix}
    return clean_environment() | {"PYTHONDONTWRITEBYTECODE": "1"}


def with_quick_hashes(seconds=0):
    folder = Path(__file__).with_name("quick_hashes")
    return from_the_checkout() | {"PYTHONPATH": str(folder), "SECONDS_TO_HASH": str(seconds)}


class Server:
    """Passwords are hashed in earnest only if it is given an environment that leaves them so."""

    def __init__(self, data, *flags, command=(DREAMHALL,), environment=None):
        self.data, self._flags, self._command = Path(data), flags, command
        self._environment = environment or with_quick_hashes()
        self._clients = []

    def start(self, timeout=180):
        return self.launch().wait_until_ready(timeout)

    def wait_until_ready(self, timeout=180):
        ready = self.wait_for(_READY, timeout)
        self.telnet_port, self.web_port = map(int, ready.groups())
        return self

    def launch(self):
        ports = ["--telnet-port", "0", "--web-port", "0"]
        self.process = subprocess.Popen(
            [*self._command, "--data", str(self.data), *ports, *self._flags],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=self._environment | _database_of(self.data),
        )
        self._lines, self.output = queue.Queue(), []
        self._reader = threading.Thread(target=self._relay, daemon=True)
        self._reader.start()
        return self

    def _relay(self):
        with self.process.stdout as output:
            for line in output:
                self.output.append(line)
                self._lines.put(line)
        self._lines.put(None)

    def wait_for(self, pattern, timeout=180):
        """Read the command's output as far as a line that matches."""
        deadline = time.monotonic() + timeout
        with suppress(queue.Empty):
            while line := self._lines.get(timeout=max(0, deadline - time.monotonic())):
                if found := re.search(pattern, line):
                    return found
        self.stop()
        raise AssertionError(f"Never printed {pattern}:\n{''.join(self.output)}{self.logs()}")

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.wait()

    def wait(self):
        status = self.process.wait(30)
        self._reader.join(30)
        self.hang_up()
        return status

    def hang_up(self):
        while self._clients:
            self._clients.pop().close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()
        assert "Traceback" not in self.logs(), self.logs()

    def logs(self):
        return "".join(path.read_text() for path in sorted(self.data.glob("logs/*")))

    def telnet(self, **options):
        self._clients.append(Telnet(self.telnet_port, **options))
        return self._clients[-1]

    def websocket(self, **options):
        self._clients.append(WebSocket(self.web_port, **options))
        return self._clients[-1]

    def create(self, name, client=None):
        return self._log_in("create", name, client)

    def connect(self, name, client=None):
        return self._log_in("connect", name, client)

    def _log_in(self, verb, name, client):
        client = client or self.telnet()
        client.expect("connect NAME PASSWORD")
        client.send(f'{verb} "{name}" {PASSWORD}')
        client.greeting = client.expect("Welcome") + client.heard()
        return client


def gather(host, dream, **guests):
    """Bring players into a new private Dream, where no other test's players come."""
    host.do(f"dream new {dream}")
    for name, guest in guests.items():
        host.do(f"dream invite {name}")
        assert dream in guest.do(f"goto {dream}")
    host.heard()
