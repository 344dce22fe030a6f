"""Remembers what was worked out from a value that never changes but cannot be hashed: a sheet."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

_MOST_SUBJECTS = 1024
# By `id`. Each subject is kept, so that its id cannot pass to another.
_known: dict[int, tuple[object, dict[object, Any]]] = {}


def remembered[S, **P, R](
    work_out: Callable[Concatenate[S, P], R],
) -> Callable[Concatenate[S, P], R]:
    """Like `functools.cache`, by the first argument's identity. Never change what it returns."""

    @wraps(work_out)
    def recall(subject: S, /, *args: P.args, **named: P.kwargs) -> R:
        if (known := _known.get(id(subject))) is None:
            if len(_known) >= _MOST_SUBJECTS:
                _known.clear()
            known = _known[id(subject)] = subject, {}
        key = (work_out, args, *named.items()) if named else (work_out, args)
        try:
            result: R = known[1][key]
        except KeyError:
            result = known[1][key] = work_out(subject, *args, **named)
        return result

    return recall
