"""Lets those who all type the same thing at once through to the game a few at a time.

The game takes lines in the order in which they come. Without this, when 400 answer a call to one
room, a pose anywhere else would wait behind all 400 moves.
"""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from math import inf

from server import wire
from server.wire import reactor

# With two, the game has one to run while the Portal sends out what the other showed.
_AT_ONCE = 2
# Cheap ones go as many at a time as take so long. Two for each round trip would leave a crowd's
# `Typing` signals ever further behind, and each sender's next line with them.
_SECONDS_AT_ONCE, _MOST_AT_ONCE = 0.005, 25
_SECONDS_WAITED_FOR = 0.2


@dataclass(slots=True)
class _Herd:
    running: set[int] = field(default_factory=set)
    waiting: deque[Callable[[], None]] = field(default_factory=deque)
    at_once: int = _AT_ONCE


_herds: dict[Hashable, _Herd] = {}


def herd_of(line: wire.Typed | wire.Signal, *, is_logged_in: bool) -> Hashable:
    """Logins are alike, whatever the name."""
    if isinstance(line, wire.Signal):
        return line.name, line.json if is_logged_in else b""
    return line.text if is_logged_in else line.text.partition(" ")[0]


def admit(key: Hashable, sessid: int, try_again: Callable[[], None]) -> bool:
    """Whether the line may go now. If it may, `leave` must follow."""
    herd = _herds.get(key) or _herds.setdefault(key, _Herd())
    if len(herd.running) < herd.at_once:
        herd.running.add(sessid)
        return True
    herd.waiting.append(try_again)
    return False


def leave(key: Hashable, sessid: int, seconds: float = inf) -> None:
    """`seconds` is what the line cost."""
    if (herd := _herds.get(key)) and sessid in herd.running:
        herd.running.remove(sessid)
        fitting = _SECONDS_AT_ONCE / max(seconds, _SECONDS_AT_ONCE / _MOST_AT_ONCE)
        herd.at_once = max(_AT_ONCE, round(fitting))
        while herd.waiting and len(herd.running) < herd.at_once:
            herd.waiting.popleft()()
        if not herd.running:
            _herds.pop(key, None)


def leave_soon(key: Hashable, sessid: int) -> None:
    """For a line that is at work in a thread. No other is given up on, however slow the game."""
    reactor.callLater(_SECONDS_WAITED_FOR, leave, key, sessid)
