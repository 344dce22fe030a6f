"""Runs the Portal and the game in the foreground, and takes both down together.

The sockets are bound here and handed down, so a taken port is known before anything starts.
"""

import os
import selectors
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from types import FrameType

import click

from server import certificate
from server.datafolder import CannotStart, DataFolder
from server.launch import READY, Launch

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_SECONDS_TO_STOP = 10


def serve(folder: DataFolder, bind: str, telnet_port: int, web_port: int, throttle: bool) -> None:
    os.umask(0o077)
    stop_requested = _catch_stop_signals()
    lock = folder.claim()
    config = folder.read_config()
    name = config.name
    telnet = _listen(bind, telnet_port, "--telnet-port")
    web = _listen(bind, web_port, "--web-port")
    tls = None
    if config.tls.certificate or config.tls.key:
        certificate.check(config.tls, folder.path)
        tls = _listen(bind, config.tls.port, "port under [tls]")
    listeners = (telnet, web, tls)
    fds = [each.fileno() if each else -1 for each in listeners]
    ports = [each.getsockname()[1] if each else 0 for each in listeners]
    launch = Launch(str(folder.path), throttle, *fds, *ports)
    _report(f"Starting {name}, with its data in {folder.path}")

    # The stack unwinds backwards, so the game says its goodbyes while the Portal can pass them on.
    with ExitStack() as running, selectors.DefaultSelector() as selector:
        selector.register(stop_requested, selectors.EVENT_READ)
        for part, sockets in (("portal", [fd for fd in fds if fd >= 0]), ("game", ())):
            process = _start(part, launch, (lock, *sockets))
            running.callback(_stop, process)
            assert process.stdout
            selector.register(process.stdout, selectors.EVENT_READ, (part, process.stdout))
        while True:
            events = [key.data for key, _ in selector.select()]
            if None in events:
                break
            for part, reports in events:
                if not (line := reports.readline().decode().strip()):
                    raise CannotStart(f"The {part} process stopped. See the logs in {folder.logs}.")
                _report(_ready_line(name, telnet, web, launch.tls_port) if line == READY else line)
    _report(f"{name} has stopped.")


def _report(line: str) -> None:
    # A closed terminal or pipe is no reason to stop serving.
    with suppress(OSError):
        click.echo(line.encode(sys.stdout.encoding, "replace"))


def _catch_stop_signals() -> int:
    """A descriptor that becomes readable when we are asked to stop."""
    readable, writable = os.pipe()

    def note(number: int, frame: FrameType | None) -> None:
        os.write(writable, b".")

    for number in _STOP_SIGNALS:
        # Under nohup, a hang-up is meant to be ignored.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, note)
    return readable


def _listen(address: str, port: int, flag: str) -> socket.socket:
    try:
        found = socket.getaddrinfo(address, port, type=socket.SOCK_STREAM)
        family, *_, where = min(found, key=lambda info: info[0] != socket.AF_INET)
        return socket.create_server(where, family=family, backlog=1024)
    except (OSError, UnicodeError) as error:
        number = getattr(error, "errno", None) or -1
        cause = os.strerror(number).lower() if number > 0 else "no such address"
        raise CannotStart(
            f"Cannot listen on port {port} of {address}: {cause}. Try another {flag} or --bind."
        ) from None


def _ready_line(name: str, telnet: socket.socket, web: socket.socket, tls_port: int) -> str:
    host, telnet_port = telnet.getsockname()[:2]
    if host in ("0.0.0.0", "::"):
        host = socket.gethostname()
    url = f"http://{f'[{host}]' if ':' in host else host}:{web.getsockname()[1]}/play/"
    secure = f", or TLS on port {tls_port}" if tls_port else ""
    return f"{name} is ready: telnet {host} {telnet_port}, or {url}{secure} (Ctrl-C stops it)"


def _start(part: str, launch: Launch, inherited: tuple[int, ...]) -> subprocess.Popen[bytes]:
    with (launch.folder.logs / f"{part}-start.log").open("wb") as early_errors:
        return subprocess.Popen(
            [sys.executable, "-B", "-P", "-m", f"server.{part}"],
            cwd=launch.data,
            env=os.environ | launch.as_environment(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=early_errors,
            bufsize=0,
            pass_fds=inherited,
            # Ctrl-C reaches only us, and we stop the two in order.
            start_new_session=True,
        )


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(_SECONDS_TO_STOP)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
