"""A push service and a mail server on loopback, which only count what each address is sent."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from aiosmtpd.controller import Controller

from benchmarks.bots import LOOPBACK
from benchmarks.servers.base import free_ports


@dataclass(frozen=True)
class StandIns:
    push_origin: str
    mail_port: int
    pushes: Counter[str]
    emails: Counter[str]


@contextmanager
def listening() -> Iterator[StandIns]:
    pushes: Counter[str] = Counter()
    emails: Counter[str] = Counter()

    class Pushes(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["Content-Length"]))
            pushes[self.path] += 1
            self.send_response_only(201)
            self.end_headers()

    class Emails:
        async def handle_DATA(self, server: object, session: object, envelope: Any) -> str:
            emails.update(envelope.rcpt_tos)
            return "250 OK"

    with ExitStack() as running:
        service = running.enter_context(HTTPServer((LOOPBACK, 0), Pushes))
        threading.Thread(target=service.serve_forever, daemon=True).start()
        running.callback(service.shutdown)
        (mail_port,) = free_ports(1)
        post = Controller(Emails(), LOOPBACK, mail_port, server_hostname="localhost")
        post.start()
        running.callback(post.stop)
        yield StandIns(f"http://{LOOPBACK}:{service.server_port}", mail_port, pushes, emails)
