"""Tells data that this version can read from a newer version's, without loading Django."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from server.datafolder import CannotStart

# Each folder of migrations is in one named after its app.
_APPS = {"django": "contrib/*", "evennia": "*", "world": "records"}


def running() -> str:
    return version("dreamhall")


@cache
def known_migrations() -> frozenset[str]:
    """Named as `records.0001_initial`."""
    known = set()
    for package, apps in _APPS.items():
        spec = find_spec(package)
        assert spec
        for file in Path(str(spec.origin)).parent.glob(f"{apps}/migrations/[0-9]*.py"):
            known.add(f"{file.parents[1].name}.{file.stem}")
    return frozenset(known)


def refuse_newer(what: object, migrations: Iterable[str]) -> None:
    if unknown := sorted(set(migrations) - known_migrations()):
        raise too_new(what, f"it has the migration {unknown[0]}")


def too_new(what: object, sign: str) -> CannotStart:
    return CannotStart(
        f"Cannot use {what}: it is from a newer Dreamhall than this {running()} ({sign}). "
        "Nothing was changed. Install the newer version."
    )
