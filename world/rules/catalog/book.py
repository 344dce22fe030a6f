"""Defines `Book`: a rule system's kinds of entry, and the files that hold its own entries."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from world.rules.catalog import files
from world.rules.catalog.catalog import Catalog, Place
from world.rules.catalog.kinds import NPC, Entry, Kind
from world.text.message import Refusal


class Book:
    def __init__(self, kinds: Iterable[Kind] = (), folder: Path | None = None) -> None:
        """The entries are in `folder`'s .toml files, which are read in order when first needed.

        Each file in its folder `presets` is a set of entries that a Group can start from.
        """
        self.kinds: Mapping[str, Kind] = {kind.name: kind for kind in (*kinds, NPC)}
        self._folder = folder

    def _files(self, pattern: str) -> list[Path]:
        return sorted(self._folder.glob(pattern)) if self._folder else []

    def place_of(self, entry: Entry) -> Place:
        return self.kinds[entry.kind].family, entry.key

    @cached_property
    def entries(self) -> Mapping[Place, Entry]:
        entries: dict[Place, Entry] = {}
        for path in self._files("*.toml"):
            try:
                file = files.read(path.read_bytes(), self.kinds, is_book=True)
                for position, entry in enumerate(file.entries):
                    with file.blaming(position):
                        self.kinds[entry.kind].made(entry)
                        if entries.setdefault(self.place_of(entry), entry) is not entry:
                            raise Refusal("There is a {} already.", entry.name)
            except Refusal as refusal:
                raise ValueError(f"{path}: {refusal}") from None
        return entries

    @cached_property
    def presets(self) -> Mapping[str, str]:
        """The text of each, by its name."""
        return {path.stem: path.read_text("utf-8") for path in self._files("presets/*.toml")}

    @cached_property
    def catalog(self) -> Catalog:
        """The book alone."""
        return Catalog(self)


NO_BOOK = Book()
