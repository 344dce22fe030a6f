"""Makes a Group's changes to its catalog, and refuses any that would break play.

An entry that somebody holds keeps its kind and its fixed fields, and once removed it stays known.
Its other figures may change, and count from then on.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from typing import Any

from world.rules.catalog import files, npc_sheets
from world.rules.catalog.catalog import Catalog, Place
from world.rules.catalog.fields import Field
from world.rules.catalog.kinds import Entry, Kind, NpcSheet
from world.rules.parsing import key_of
from world.rules.rule_system import RuleSystem
from world.text.message import Refusal
from world.text.names import NAME_LIMIT, name_key, title
from world.text.toml.faults import at, quoted
from world.text.toml.fields import suggestion
from world.text.toml.literals import Value
from world.text.wording import count

type _Blame = Callable[[], AbstractContextManager[None]]

# Fields that hold other names for an entry, and so are never copied.
_OWN_NAMES = ("aliases", "plural")
# `buy` and `give` read these as a number, a sum of money or an article.
_NOT_FIRST = frozenset({"a", "an", "the", "my", "some", "all", "damaged"})
_NOT_NAMES = frozenset({"coin", "coins", "money", "none"})


def entry_name(typed: str) -> str:
    """One that every command can take: no list, amount or order may be misread for it."""
    if len(typed) > 4 * NAME_LIMIT or len(name := title(typed, "an entry")) > NAME_LIMIT:
        raise Refusal("The name of an entry has at most {} characters.", NAME_LIMIT)
    if set(name) & set(',;"`'):
        raise Refusal("The name of an entry cannot hold a comma, a semicolon or a quote.")
    words = name.lower().split()
    if not name[0].isalpha() or any(words[-1].lstrip("x$+-−.")[:1] == n for n in "0123456789"):
        raise Refusal("The name of an entry starts with a letter, and does not end in a number.")
    if words[0] in _NOT_FIRST or name_key(name) in _NOT_NAMES:
        raise Refusal("The name of an entry cannot begin with the word {}.", quoted(words[0]))
    if words[-1] == "(house)":
        raise Refusal("Leave out (house): the game adds that mark.")
    return name


class Amendment:
    """Some changes, which `finish` checks together."""

    def __init__(self, system: RuleSystem[Any], is_held: Callable[[str], bool]) -> None:
        """`is_held` says whether any sheet or fight may hold the entry with a key."""
        self._system, self._is_held = system, is_held
        self._before = system.catalog
        self._book = self._before.book
        self._house = dict(self._before.house)
        self._changed: dict[Place, _Blame] = {}

    def add(
        self, kind: Kind, name: str, values: Mapping[str, Value], like: Entry | None = None
    ) -> Entry:
        copied = {k: v for k, v in (like.values if like else {}).items() if k not in _OWN_NAMES}
        entry = Entry(kind.name, entry_name(name), {**copied, **values})
        there = self._before.entries.get(self._book.place_of(entry))
        if there and not there.is_removed:
            raise Refusal("There is a {} already. `catalog {}` shows it.", there.name, there.name)
        self.put(entry)
        return entry

    def put(self, entry: Entry, blame: _Blame = nullcontext) -> None:
        """It takes the place of the Group's entry of that name. The book gives what it lacks."""
        place, kind = self._book.place_of(entry), self._book.kinds[entry.kind]
        printed, there = self._book.entries.get(place), self._before.entries.get(place)
        if place in self._changed:
            raise Refusal("{} is given twice. Keep one of the two.", entry.name)
        if there and there.kind != entry.kind and (printed or self._is_held(entry.key)):
            raise Refusal("The name {} belongs to the {} of that name.", there.name, there.kind)
        with at("name"):
            name = printed.name if printed else entry_name(entry.name)
        as_printed = printed.values if printed else {}
        own = {
            field.name: entry.values[field.name]
            for field in kind.open_fields.values()
            if field.name in entry.values
            and _meaning(field, entry.values) != _meaning(field, as_printed)
        }
        if there and there.kind == entry.kind:
            self._check_fixed(kind, there, {**as_printed, **own})
        self._house[place] = Entry(entry.kind, name, own, entry.is_hidden)
        if printed and not own and printed.is_hidden == entry.is_hidden:
            del self._house[place]
        self._changed[place] = blame

    def _check_fixed(self, kind: Kind, there: Entry, values: Mapping[str, Value]) -> None:
        for field in kind.fields:
            is_moved = field.is_fixed and _meaning(field, values) != _meaning(field, there.values)
            if is_moved and self._is_held(there.key):
                with at(field.name):
                    raise Refusal(
                        "Somebody has {}, so its {} cannot change. Make an entry with a new name.",
                        there.name,
                        field.name,
                    )

    def hide(self, entry: Entry, *, is_hidden: bool = True) -> None:
        """It is not checked afresh, so an entry that no longer works can be hidden."""
        self.put(replace(entry, is_hidden=is_hidden))
        del self._changed[self._book.place_of(entry)]

    def remove(self, entry: Entry) -> None:
        """One of the book's can only be hidden."""
        place = self._book.place_of(entry)
        if place in self._book.entries:
            self.hide(entry)
        else:
            self._house[place] = replace(entry, is_removed=True)

    def take_file(self, source: bytes | str) -> tuple[Entry, ...]:
        """Entries that the file does not name are left as they are."""
        file = files.read(source, self._book.kinds, self._system.key)
        for position, entry in enumerate(file.entries):
            printed = self._book.entries.get(self._book.place_of(entry))
            if printed and position not in file.says_hidden:
                entry = replace(entry, is_hidden=printed.is_hidden)
            with file.blaming(position):
                self.put(entry, partial(file.blaming, position))
        return file.entries

    def take_preset(self, name: str) -> tuple[Entry, ...]:
        """What came with any other preset is removed."""
        for text in self._book.presets.values():
            for entry in files.read(text, self._book.kinds).entries:
                if there := self._before.house.get(self._book.place_of(entry)):
                    self.remove(there)
        return self.take_file(self._book.presets[name])

    def finish(self) -> Catalog:
        after = Catalog(self._book, self._kept(), self._before.options)
        self._check_sizes(after)
        for place, blame in self._changed.items():
            with blame():
                after.thing_at(place)
        self._check_links(after)
        self._check_names(after)
        system = self._system.under(after)
        for place, blame in self._changed.items():
            with blame():
                if isinstance(thing := after.thing_at(place), NpcSheet):
                    npc_sheets.check(system, thing)
                else:
                    system.sheets.check_entry(thing)
        system.sheets.check_catalog()
        return after

    def _links(self, entry: Entry) -> Iterator[tuple[Field, str, str, Place]]:
        kinds = self._book.kinds
        for field in kinds[entry.kind].fields:
            if value := entry.values.get(field.name):
                for to, name in field.links(value):
                    yield field, to, name, (kinds[to].family if to in kinds else to, key_of(name))

    def _kept(self) -> list[Entry]:
        """A removed entry is forgotten once nothing holds or names it."""
        named = {link[-1] for entry in self._house.values() for link in self._links(entry)}
        return [
            entry
            for place, entry in self._house.items()
            if not entry.is_removed or place in named or self._is_held(entry.key)
        ]

    def _check_sizes(self, after: Catalog) -> None:
        live = [entry for entry in after.house.values() if not entry.is_removed]
        if len(live) > files.MOST_ENTRIES or len(after.house) > 2 * files.MOST_ENTRIES:
            raise Refusal("A catalog has at most {} entries.", f"{files.MOST_ENTRIES:,}")
        own = (e for e in live if e.values or self._book.place_of(e) not in self._book.entries)
        for name, number in Counter(entry.kind for entry in own).items():
            if number > (kind := self._book.kinds[name]).most:
                most = count(kind.most, kind.name, kind.plural)
                raise Refusal("A Group can add or change at most {}.", most)
        if len(files.write(after).encode()) > files.SIZE_LIMIT - 100:
            raise Refusal("A catalog's file has at most {} bytes.", f"{files.SIZE_LIMIT:,}")

    def _check_links(self, after: Catalog) -> None:
        for place, entry in after.house.items():
            for field, to, name, target in () if entry.is_removed else self._links(entry):
                found = after.entries.get(target)
                if found and not found.is_removed and to in (found.kind, target[0]):
                    continue
                if place not in self._changed:
                    raise Refusal("{} names {}, so change that first.", entry.name, name)
                known = [
                    e.name
                    for p, e in after.entries.items()
                    if to in (e.kind, p[0]) and not e.is_removed
                ]
                with self._changed[place](), at(field.name):
                    advice = suggestion(name, known)
                    raise Refusal("There is no {} called {}.{}", to, quoted(name), advice)

    def _check_names(self, after: Catalog) -> None:
        families = {family for family, _ in self._changed}
        owners: dict[Place, Entry] = {}
        for place in sorted(after.entries, key=self._changed.__contains__):
            entry = after.entries[place]
            if place[0] not in families or entry.is_removed:
                continue
            for name in after.thing_at(place).names:
                owner = owners.setdefault((place[0], name_key(name)), entry)
                if owner is not entry and place in self._changed and place in after.house:
                    with self._changed[place](), at("name"):
                        raise Refusal("The name {} would also mean {}.", name, owner.name)


def changes_to_presets(catalog: Catalog) -> list[Entry]:
    """The Group's entries that taking a preset would lose, since no preset has them so."""
    book, house = catalog.book, catalog.house
    is_as_given: dict[Place, bool] = {}
    for text in book.presets.values():
        for given in files.read(text, book.kinds).entries:
            place = book.place_of(given)
            if (own := house.get(place)) and not own.is_removed and not is_as_given.get(place):
                is_as_given[place] = own.kind == given.kind and all(
                    _meaning(field, own.values) == _meaning(field, given.values)
                    for field in book.kinds[own.kind].open_fields.values()
                )
    return [house[place] for place, is_same in is_as_given.items() if not is_same]


def _meaning(field: Field, values: Mapping[str, Value]) -> object:
    value = values.get(field.name, "")
    return field.default if value == "" else field.for_rules(value)
