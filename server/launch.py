"""Defines what the `dreamhall` command hands to the processes that it starts."""

import os
import signal
from pathlib import Path

import msgspec

from server.datafolder import DataFolder

_VARIABLE = "DREAMHALL_LAUNCH"

# Relative to the data folder, where both processes run: a socket's full path has a short limit.
AMP_SOCKET = "amp.socket"
READY = "ready"
RELOAD_SIGNAL = signal.SIGUSR1


class Pulse(msgspec.Struct, array_like=True, tag="pulse"):
    """What the game reports each second."""

    connections: int = 0
    characters: int = 0
    outage: str = ""

    def as_line(self) -> str:
        return msgspec.json.encode(self).decode()

    @classmethod
    def read(cls, line: str) -> "Pulse | None":
        return msgspec.json.decode(line, type=cls) if line.startswith('["pulse"') else None


class Launch(msgspec.Struct, frozen=True):
    data: str = ""
    throttle: bool = True
    telnet_fd: int = -1
    web_fd: int = -1
    tls_fd: int = -1
    telnet_port: int = 0
    web_port: int = 0
    # 0 if there is no certificate.
    tls_port: int = 0
    # "portal" or "game", in those two processes.
    part: str = ""
    # By the `dreamhall` command's `clock`, so that a restart does not turn time back.
    started_at: float = 0
    has_metrics: bool = False

    @property
    def folder(self) -> DataFolder:
        return DataFolder(Path(self.data))

    def as_environment(self) -> dict[str, str]:
        return {
            _VARIABLE: msgspec.json.encode(self).decode(),
            "DJANGO_SETTINGS_MODULE": "server.conf.settings",
        }

    @classmethod
    def current(cls) -> "Launch":
        return msgspec.json.decode(os.environ.get(_VARIABLE, "{}"), type=cls)
