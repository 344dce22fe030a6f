"""Lets a sheet or an item carry its Group's catalog, which is no part of what is stored."""

from typing import Any, ClassVar

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from world.rules.catalog.book import NO_BOOK, Book
from world.rules.catalog.catalog import Catalog


class Bound(Struct, frozen=True, kw_only=True):
    """Give a subclass its `book`. One that is made afresh has that book's plain catalog."""

    book: ClassVar[Book] = NO_BOOK

    bound: Catalog | UnsetType = UNSET

    @property
    def catalog(self) -> Catalog:
        return self.book.catalog if self.bound is UNSET else self.bound


def bound_to[T](catalog: Catalog | None, value: T) -> T:
    """A sheet, an item or a fight, with all that is in its fields and tuples under a catalog."""
    is_plain = catalog is None or catalog is catalog.book.catalog
    rebound: T = _bind(value, UNSET if is_plain else catalog)
    return rebound


def loaded_under[T](catalog: Catalog | None, value: T) -> T:
    """As `bound_to`, for one that has just been read from storage, and so carries no catalog."""
    return value if catalog is None or catalog is catalog.book.catalog else bound_to(catalog, value)


def _bind(value: Any, catalog: object) -> Any:
    if type(value) is tuple:
        if not (value and isinstance(value[0], Struct)):
            return value
        items = tuple(_bind(item, catalog) for item in value)
        return value if all(a is b for a, b in zip(items, value, strict=True)) else items
    if not isinstance(value, Struct):
        return value
    changes = {}
    if isinstance(value, Bound) and value.bound is not catalog:
        changes["bound"] = catalog
    for name in value.__struct_fields__:
        part = getattr(value, name)
        if part and isinstance(part, (tuple, Struct)) and (new := _bind(part, catalog)) is not part:
            changes[name] = new
    return replace(value, **changes) if changes else value
