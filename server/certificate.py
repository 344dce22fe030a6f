"""The operator's certificate, for telnet over TLS."""

from pathlib import Path

from world.config import Tls


def check(tls: Tls, folder: Path) -> None:
    """Called before anything starts, if a certificate or a key is named."""
