"""Who a web visitor is, and where their page came from."""

from urllib.parse import urlsplit


def client_address(peer: str, forwarded_for: str) -> str:
    return peer


def is_own_origin(origin: str, host: str) -> bool:
    return urlsplit(origin).netloc == host
