"""Runs the Portal and the game in the foreground, and starts again whichever one dies."""

import os
import select
import signal
import socket
import sys
import threading
import time
from contextlib import ExitStack, suppress
from types import FrameType
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from server import branding, control, installed
from server.datafolder import CannotStart, DataFolder
from server.launch import READY, RELOAD_SIGNAL, Pulse
from server.listeners import Listeners
from server.processes import Part
from server.storage import admission, daily
from server.vitals import Vitals
from world.config import Config
from world.core import clock

if TYPE_CHECKING:
    from server.metrics import Exporter

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# The game reports each second. These are seconds of silence.
_NOT_ANSWERING, _STUCK = 10, 120
_SECONDS_BETWEEN_BACKUP_CHECKS = 600


def serve(folder: DataFolder, bind: str, telnet_port: int, web_port: int, throttle: bool) -> None:
    os.umask(0o077)
    stop_requested = _catch_stop_signals()
    admission.admit(folder)
    lock = folder.claim()
    config = folder.read_config()
    branding.prepare(folder, config.branding)
    listeners = Listeners(folder, config, bind, telnet_port, web_port)
    supervisor = _Supervisor(folder, config, listeners, lock, throttle)
    supervisor.run(stop_requested)
    _report(f"{supervisor.name} has stopped.")


class _Supervisor:
    def __init__(
        self, folder: DataFolder, config: Config, listeners: Listeners, lock: int, throttle: bool
    ) -> None:
        self._folder, self._config, self._listeners = folder, config, listeners
        has_metrics = config.metrics.port is not None
        self._launch = replace(listeners.launch(folder, throttle), has_metrics=has_metrics)
        self._portal = Part("portal", self._launch, [lock, *listeners.descriptors])
        self._game = Part("game", self._launch, [lock])
        self._began = self._heard = time.monotonic()
        self._code = installed.fingerprint()
        self._pulse = Pulse()
        self._is_ready = self._has_been_ready = self._is_reloading = False
        self._awaiting_reload: list[socket.socket] = []
        self._stopping = threading.Event()
        self._exporter = self._export_metrics() if has_metrics else None
        _report(f"Starting {config.name}, with its data in {folder.path}")
        if self._exporter:
            _report(f"Metrics are at {self._exporter.address}")

    def _export_metrics(self) -> "Exporter":
        from server.metrics import Exporter

        return Exporter(self._folder, self._config.metrics, self._status())

    @property
    def name(self) -> str:
        """The game's, which a reload may have changed."""
        return self._config.name

    def run(self, stop_requested: int) -> None:
        # It unwinds backwards, so the game says its goodbyes while the Portal can pass them on.
        with ExitStack() as running:
            callers = control.listen(self._folder)
            running.callback(control.stop_listening, self._folder, callers)
            running.callback(self._portal.stop)
            running.callback(self._game.stop)
            running.callback(self._stopping.set)
            while True:
                # Read each second, it sees the same steps of the system's clock as the game's does.
                clock.now()
                parts = self._keep_running()
                if self._exporter:
                    self._exporter.status = self._status()
                sources: list[Any] = [stop_requested, callers, *parts]
                readable, _, _ = select.select(sources, [], [], 1)
                if stop_requested in readable:
                    return
                for part in parts:
                    if part in readable:
                        self._hear(part)
                if callers in readable:
                    self._take_call(callers.accept()[0])

    def _keep_running(self) -> list[Part]:
        for part in (self._portal, self._game):
            if part.process is None and part.due <= time.monotonic():
                try:
                    part.start()
                except OSError as error:
                    self._lost(part, f"could not start ({error.strerror})")
        is_watched = self._is_ready or self._is_reloading
        if self._game.process and is_watched and time.monotonic() - self._heard > _STUCK:
            _report(f"The game has not answered for {_STUCK} seconds.")
            # Its fault handler writes where it was to game-start.log.
            self._game.process.send_signal(signal.SIGABRT)
            self._heard = time.monotonic()
        return [part for part in (self._portal, self._game) if part.process]

    def _hear(self, part: Part) -> None:
        if (lines := part.read()) is None:
            self._lost(part, "stopped")
            return
        for line in lines:
            if line == READY:
                self._became_ready()
            elif pulse := Pulse.read(line):
                if pulse.outage != self._pulse.outage:
                    failure = f"The game cannot save, since {pulse.outage}."
                    _report(failure if pulse.outage else "The game can save again.")
                self._pulse, self._heard = pulse, time.monotonic()
            elif self._exporter and (vitals := Vitals.read(line)):
                self._exporter.hear(part.name, vitals)
            else:
                _report(line)

    def _lost(self, part: Part, how: str) -> None:
        what = f"The {part.name} process {how}. See the logs in {self._folder.logs}."
        if not self._has_been_ready:
            raise CannotStart(what)
        part.bury(was_working=self._is_ready)
        self._is_ready = False
        if part is self._game and self._is_reloading:
            self._is_reloading = False
            return
        part.restarts += 1
        _report(f"{what} Starting it again.")
        self._answer_reloads(what)

    def _became_ready(self) -> None:
        self._is_ready, self._heard = True, time.monotonic()
        if self._has_been_ready:
            _report(f"{self._config.name} is back.")
        else:
            self._has_been_ready = True
            directions = self._listeners.directions()
            _report(f"{self._config.name} is ready: {directions} (Ctrl-C stops it)")
            threading.Thread(target=self._keep_backing_up, daemon=True).start()
        if not self._is_reloading:
            self._answer_reloads(self._status())

    def _keep_backing_up(self) -> None:
        while not self._stopping.is_set():
            try:
                daily.keep_up(self._folder)
            except (click.ClickException, OSError) as error:
                # Exiting takes an unfinished backup's files away. The next start takes it again.
                if not self._stopping.is_set():
                    _report(f"The daily backup failed: {error}")
            self._stopping.wait(_SECONDS_BETWEEN_BACKUP_CHECKS)

    def _take_call(self, caller: socket.socket) -> None:
        caller.settimeout(1)
        request = b""
        with suppress(OSError):
            request = caller.recv(1)
        if request != control.RELOAD:
            control.answer(caller, self._status())
        elif bar := self._bar_to_reloading() or self._rebrand():
            control.answer(caller, f"{bar} Nothing was reloaded.")
        else:
            assert self._game.process
            _report("Reloading the game.")
            self._config = self._folder.read_config()
            self._is_ready, self._is_reloading = False, True
            self._awaiting_reload.append(caller)
            self._game.process.send_signal(RELOAD_SIGNAL)

    def _bar_to_reloading(self) -> str:
        try:
            config = self._folder.read_config()
        except CannotStart as error:
            return error.message
        if (config.database, config.tls) != (self._config.database, self._config.tls):
            return "To change `database` or [tls], stop the server and start it again."
        if config.metrics != self._config.metrics:
            return "To change [metrics], stop the server and start it again."
        return "" if self._is_ready else "The game is still starting."

    def _rebrand(self) -> str:
        """Why it could not be done, if it could not."""
        try:
            branding.prepare(self._folder, self._folder.read_config().branding)
        except CannotStart as error:
            return error.message
        return ""

    def _answer_reloads(self, reply: control.Status | str) -> None:
        while self._awaiting_reload:
            control.answer(self._awaiting_reload.pop(), reply)

    def _status(self) -> control.Status:
        if not self._is_ready:
            state = "starting"
        elif time.monotonic() - self._heard > _NOT_ANSWERING:
            state = "not answering"
        else:
            state = "cannot save" if self._pulse.outage else "ready"
        portal, game = (
            control.Process(part.process.pid if part.process else None, part.restarts)
            for part in (self._portal, self._game)
        )
        return control.Status(
            name=self._config.name,
            state=state,
            cause=self._pulse.outage,
            pid=os.getpid(),
            portal=portal,
            game=game,
            telnet_port=self._launch.telnet_port,
            web_port=self._launch.web_port,
            tls_port=self._launch.tls_port or None,
            seconds_up=int(time.monotonic() - self._began),
            connections=self._pulse.connections,
            characters=self._pulse.characters,
            code=self._code,
        )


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
