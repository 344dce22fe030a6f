"""The ids and times by which a client knows a post or a question."""

from datetime import datetime
from functools import cache
from hashlib import blake2b

from django.conf import settings


@cache
def _key() -> bytes:
    return blake2b(settings.SECRET_KEY.encode(), person=b"stamps").digest()


def opaque(kind: str, number: object) -> str:
    """Row numbers would do, but for a gap in them telling a room that there was a whisper."""
    return blake2b(f"{kind} {number}".encode(), digest_size=8, key=_key()).hexdigest()


def of_entry(pk: int) -> str:
    return opaque("entry", pk)


def millis(when: datetime) -> int:
    return round(when.timestamp() * 1000)
