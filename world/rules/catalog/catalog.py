"""Defines `Catalog`: a book's entries with a Group's on top, made and indexed once."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any

from world.rules.catalog.kinds import Entry, Kind
from world.rules.parsing import Named, find, key_of, match
from world.text.message import Refusal
from world.text.names import name_key, unquote

if TYPE_CHECKING:
    from world.rules.catalog.book import Book

# A family, and a key in it.
type Place = tuple[str, str]

HOUSE_MARK = " (house)"


class Entries[T: Named](Mapping[str, T]):
    """By key, everything that a sheet may hold. List and sell only what is `offered`."""

    def __init__(self, known: Iterable[T], offered: Iterable[T] | None = None) -> None:
        self._known = {key_of(thing.names[0]): thing for thing in known}
        self.offered = tuple(self._known.values() if offered is None else offered)

    def __getitem__(self, key: str) -> T:
        return self._known[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._known)

    def __len__(self) -> int:
        return len(self._known)

    @cached_property
    def positions(self) -> Mapping[str, int]:
        return {key: position for position, key in enumerate(self._known)}

    @cached_property
    def _offered_by_name(self) -> dict[str, T]:
        return {name_key(name): thing for thing in self.offered for name in thing.names}

    @cached_property
    def _by_name(self) -> dict[str, T]:
        known = {name_key(name): thing for thing in self._known.values() for name in thing.names}
        return known | self._offered_by_name

    def is_offered(self, key: str) -> bool:
        thing = self._known.get(key)
        return thing is not None and self._offered_by_name.get(name_key(thing.names[0])) is thing

    def exactly(self, typed: str) -> T | None:
        """By a whole name, whether or not it is offered."""
        return self._by_name.get(name_key(unquote(typed)))

    def find(self, typed: str, what: str, listing: str) -> T:
        """One that is offered: for buying and choosing."""
        thing = self.exactly(typed)
        if thing is None:
            return find(typed, self.offered, what, listing)
        if name_key(unquote(typed)) not in self._offered_by_name:
            raise Refusal("{} is not on offer. `{}` has the list.", thing.names[0], listing)
        return thing

    def find_any(self, typed: str, what: str, listing: str) -> T:
        """For a GM, or for what a sheet may hold. One that is not offered needs its whole name."""
        return self.exactly(typed) or match(typed, self.offered) or self.find(typed, what, listing)


class Catalog:
    """It never changes. `options` are the Group's settings for its rule system."""

    def __init__(
        self, book: "Book", house: Iterable[Entry] = (), options: Mapping[str, str] | None = None
    ) -> None:
        self.book, self.options = book, dict(options or {})
        self.house = {book.place_of(entry): entry for entry in house}
        # With all their values.
        self.entries = dict(book.entries)
        for place, entry in self.house.items():
            if (printed := book.entries.get(place)) and printed.kind == entry.kind:
                entry = replace(entry, values={**printed.values, **entry.values})
            self.entries[place] = entry
        # The keys of the wares on sale, where a room has a stock of its own.
        self.stock: Collection[str] | None = None
        self._things: dict[Place, Any] = {}
        self._worked_out: dict[object, Any] = {}

    def thing_at(self, place: Place) -> Any:
        """The rules' own value for an entry."""
        if place not in self._things:
            entry = self.entries[place]
            if self is not self.book.catalog and place not in self.house:
                self._things[place] = self.book.catalog.thing_at(place)
            else:
                self._things[place] = self.kind_of(entry).made(entry)
        return self._things[place]

    def kind_of(self, entry: Entry) -> Kind:
        return self.book.kinds[entry.kind]

    def _is_offered(self, entry: Entry) -> bool:
        if self.stock is not None and self.kind_of(entry).is_ware:
            return entry.key in self.stock and not entry.is_removed
        return entry.is_offered

    def of[T: Named](self, thing_type: type[T]) -> Entries[T]:
        """Everything of a class, in the book's order and then the Group's."""
        if thing_type not in self._worked_out:
            made = ((self.thing_at(place), entry) for place, entry in self.entries.items())
            pairs = [pair for pair in made if isinstance(pair[0], thing_type)]
            self._worked_out[thing_type] = Entries(
                (thing for thing, _ in pairs),
                (thing for thing, entry in pairs if self._is_offered(entry)),
            )
        entries: Entries[T] = self._worked_out[thing_type]
        return entries

    @cached_property
    def _house_things(self) -> set[tuple[type, str]]:
        printed = self.book.entries
        changed = (at for at, entry in self.house.items() if entry.values or at not in printed)
        return {(type(self.thing_at(place)), self.entries[place].name) for place in changed}

    def is_house(self, thing: Named) -> bool:
        """Whether the Group added it, or changed it."""
        return (type(thing), thing.names[0]) in self._house_things

    def label(self, thing: Named) -> str:
        """Its name, for a list or a page, where a house entry is marked."""
        return thing.names[0] + HOUSE_MARK * self.is_house(thing)

    def stocking(self, keys: Collection[str]) -> "Catalog":
        """With exactly these wares on offer, whether or not they are hidden."""
        shop = Catalog(self.book, self.house.values(), self.options)
        shop.stock, shop._things = frozenset(keys), self._things
        return shop


def per_catalog[T](work_out: Callable[[Catalog], T]) -> Callable[[Catalog], T]:
    """Keeps a function's result with its catalog: for shelves, indexes and pages."""

    @wraps(work_out)
    def cached(catalog: Catalog) -> T:
        if work_out not in catalog._worked_out:
            catalog._worked_out[work_out] = work_out(catalog)
        result: T = catalog._worked_out[work_out]
        return result

    return cached
