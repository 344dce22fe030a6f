"""Defines a refusal that knows its part of a file, so that the error can name the line."""

from collections.abc import Iterator
from contextlib import contextmanager

from world.text.clean import clean
from world.text.message import Refusal

# Keys and list positions, such as ("rooms", "snug", "exits", 0, "to").
type Path = tuple[str | int, ...]

_QUOTE_LIMIT = 60


class Fault(Refusal):
    def __init__(self, refusal: Refusal, path: Path) -> None:
        super().__init__("{}", refusal.notice.spans)
        self.path = path


@contextmanager
def at(*steps: str | int) -> Iterator[None]:
    """Whatever is refused in this block is at these steps. Blocks nest."""
    try:
        yield
    except Refusal as refusal:
        inner = refusal.path if isinstance(refusal, Fault) else ()
        raise Fault(refusal, steps + inner) from None


def on_line(number: int, refusal: Refusal) -> Refusal:
    return Refusal("Line {}: {}", number, refusal.notice.spans)


def quoted(text: str) -> str:
    """Unchecked text, made safe and short enough to repeat in a refusal."""
    shown = " ".join(clean(text[:_QUOTE_LIMIT]).split())
    return f'"{shown}{"..." if len(text) > _QUOTE_LIMIT else ""}"'
