"""Runs the real `dreamhall` command."""

import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.support.clients import Telnet, WebSocket

DREAMHALL = str(Path(sys.executable).with_name("dreamhall"))
PASSWORD = "plum-lantern-river"
_READY = re.compile(r"is ready: telnet \S+ (\d+), or http://[^/]+:(\d+)/play/")


def clean_environment():
    """Without what this test run has set for its own in-process game."""
    return {k: v for k, v in os.environ.items() if not k.startswith(("DREAMHALL", "DJANGO"))}


def dreamhall(*args, timeout=60):
    command = [DREAMHALL, *map(str, args)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=timeout, env=clean_environment()
    )


class Server:
    def __init__(self, data, *flags, command=(DREAMHALL,)):
        self.data, self._flags, self._command = Path(data), flags, command
        self._clients = []

    def start(self, timeout=180):
        ports = ["--telnet-port", "0", "--web-port", "0"]
        self.process = subprocess.Popen(
            [*self._command, "--data", str(self.data), *ports, *self._flags],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            env=clean_environment(),
        )
        lines, self.output = queue.Queue(), []
        threading.Thread(target=self._relay, args=(lines,), daemon=True).start()
        deadline = time.monotonic() + timeout
        while (line := lines.get(timeout=max(0, deadline - time.monotonic()))) is not None:
            if ready := _READY.search(line):
                self.telnet_port, self.web_port = map(int, ready.groups())
                return self
        raise AssertionError(f"The server did not start:\n{''.join(self.output)}{self.logs()}")

    def _relay(self, lines):
        with self.process.stdout as output:
            for line in output:
                self.output.append(line)
                lines.put(line)
        lines.put(None)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        status = self.process.wait(30)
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

    def websocket(self):
        self._clients.append(WebSocket(self.web_port))
        return self._clients[-1]

    def create(self, name, client=None):
        return self._log_in("create", name, client)

    def connect(self, name, client=None):
        return self._log_in("connect", name, client)

    def _log_in(self, verb, name, client):
        client = client or self.telnet()
        client.expect("connect NAME PASSWORD")
        client.send(f'{verb} "{name}" {PASSWORD}')
        client.greeting = client.expect("-- Welcome") + client.heard()
        return client
