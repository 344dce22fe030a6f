"""Extends Evennia's Portal service, to listen on the sockets that `dreamhall` bound."""

import socket
from ipaddress import IPv6Address
from pathlib import Path
from typing import Any

import evennia
from evennia.server.portal.service import EvenniaPortalService
from twisted.internet import tcp
from twisted.internet.protocol import ServerFactory

from server import vitals
from server.launch import AMP_SOCKET, Launch
from server.portal import tls
from server.portal.amp import GameLink
from server.portal.front import build_site
from server.portal.telnet import TelnetConnection
from server.portal.websocket import socket_resource
from server.wire import reactor


class PortalService(EvenniaPortalService):
    _is_open = False

    def register_amp(self) -> None:
        """On a socket that only our user can open."""
        factory = ServerFactory.forProtocol(GameLink)
        factory.noisy = False
        Path(AMP_SOCKET).unlink(missing_ok=True)
        reactor.listenUNIX(AMP_SOCKET, factory, mode=0o600)

    def register_telnet(self) -> None:
        """Left to `open_doors`: until the game is there, callers wait in the backlog."""

    def open_doors(self) -> None:
        if self._is_open:
            return
        self._is_open = True
        vitals.watch(_queues)
        launch = Launch.current()
        telnet = ServerFactory.forProtocol(TelnetConnection)
        _adopt(launch.telnet_fd, telnet)
        if launch.tls_port:
            _adopt(launch.tls_fd, tls.wrap(telnet))
        _adopt(launch.web_fd, build_site(socket_resource()))

    def shutdown(self, _reactor_stopping: bool = False, _stop_server: bool = False) -> None:
        """The `dreamhall` command has stopped the game already; only the players are left."""
        for connection in list(evennia.PORTAL_SESSION_HANDLER.values()):
            connection.disconnect()


def _queues() -> dict[str, int]:
    return {"lines": sum(each.lines_waiting for each in evennia.PORTAL_SESSION_HANDLER.values())}


class _Transport(tcp.Server):
    """Under `--bind ::` an IPv4 caller comes as ::ffff:a.b.c.d, which bans and limits misread."""

    def __init__(self, accepted: Any, protocol: Any, caller: Any, *rest: Any) -> None:
        if len(caller) > 2 and (plain := IPv6Address(caller[0]).ipv4_mapped):
            caller = (str(plain), caller[1])
        super().__init__(accepted, protocol, caller, *rest)


def _adopt(descriptor: int, factory: Any) -> None:
    factory.noisy = False
    with socket.socket(fileno=descriptor) as listener:
        listener.setblocking(False)
        reactor.adoptStreamPort(descriptor, listener.family, factory).transport = _Transport
