"""Telnet over TLS."""

from typing import Any


def wrap(factory: Any) -> Any:
    raise NotImplementedError
