"""Holds what players are to be shown until the transaction that caused it has committed."""

from collections.abc import Callable, Iterable

import msgspec
from msgspec import Struct

from world.text.message import Block, Notice


class Mode(Struct, frozen=True):
    """How a connection should behave. Where a value is empty, the client's own word stands."""

    hide_typing: bool = False
    screen_reader: bool = False
    colour: bool | None = None
    width: int | None = None
    encoding: str = ""
    colour_depth: int | None = None


class Event(Struct, frozen=True, array_like=True):
    """Data for a client's panels, already JSON: the browser and GMCP both pass it on as it is."""

    name: str
    json: bytes


class Delivery(Struct, frozen=True, array_like=True):
    to: list[int]
    blocks: tuple[Block, ...] = ()
    mode: Mode | None = None
    event: Event | None = None
    # They now play another character, for whom what they were shown before does not count.
    is_fresh_start: bool = False


_waiting: list[Delivery] = []
_carriers: list[Callable[[list[Delivery]], None]] = []


def deliver_through(carrier: Callable[[list[Delivery]], None]) -> None:
    _carriers[:] = [carrier]


def put(sessids: Iterable[int], blocks: tuple[Block, ...] = (), mode: Mode | None = None) -> None:
    if to := list(sessids):
        _waiting.append(Delivery(to, blocks, mode))


def put_event(sessids: Iterable[int], name: str, data: object) -> None:
    if to := list(sessids):
        _waiting.append(Delivery(to, event=Event(name, msgspec.json.encode(data))))


def put_fresh_start(sessid: int) -> None:
    _waiting.append(Delivery([sessid], is_fresh_start=True))


def put_questions_last() -> None:
    """Of what is waiting, so that a prompt is not buried under the lines that followed it."""
    _waiting.sort(key=_is_question)


def _is_question(delivery: Delivery) -> bool:
    return any(isinstance(one, Notice) and one.tone == "question" for one in delivery.blocks[:1])


def size() -> int:
    return len(_waiting)


def discard() -> None:
    _waiting.clear()


def flush() -> None:
    deliveries = _waiting.copy()
    discard()
    if deliveries:
        for carrier in _carriers:
            carrier(deliveries)
