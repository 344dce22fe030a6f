"""Adds, changes, hides and removes a catalog's entries, by what a GM types or fills in."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from world.catalog import reading
from world.catalog.storing import Change, amend, check_may_change
from world.core import lookup, online, rule_systems
from world.core.questions import Answer, Topic
from world.records.models import Group, Question
from world.rules.catalog import Catalog, npc_sheets
from world.rules.catalog.amending import Amendment, changes_to_presets
from world.rules.catalog.fields import REQUIRED, Many
from world.rules.catalog.kinds import NPC, Entry, Kind
from world.text.message import Notice, Refusal, notice
from world.text.names import pick
from world.text.toml.faults import quoted
from world.text.toml.fields import suggestion
from world.text.toml.literals import Value
from world.text.wording import count, series

if TYPE_CHECKING:
    from world.core.protocols import Character

# What was typed for each field, by its name. Nothing at all leaves the field out.
type Typed = Mapping[str, str]

_SETTING = re.compile(r"(?<!\S)(\w++) *+=")


def split_name(typed: str) -> tuple[str, str]:
    """The name, and the settings, in "Rapier cost=300"."""
    first = _SETTING.search(typed)
    at = first.start() if first else len(typed)
    return typed[:at].strip(), typed[at:]


def settings_in(typed: str, kind: Kind) -> Typed:
    """A word before an = is a field's name, unless it is within the value of a text."""
    settings: dict[str, str] = {}
    name, start = "", 0
    for found in _SETTING.finditer(typed):
        word = found[1].lower()
        if word not in kind.open_fields:
            if name and kind.open_fields[name].is_free_text:
                continue
            advice = suggestion(word, kind.open_fields) or f" It has {series(kind.open_fields)}."
            raise Refusal("No {} has a field called {}.{}", kind.name, quoted(word), advice)
        if word == name or word in settings:
            raise Refusal("That gives {} twice.", word)
        if name:
            settings[name] = typed[start : found.start()].strip()
        name, start = word, found.end()
    return settings | ({name: typed[start:].strip()} if name else {})


def _values(kind: Kind, typed: Typed, others: Mapping[str, Value]) -> dict[str, Value]:
    values = {name: value for name, value in others.items() if name in kind.open_fields}
    for name, text in typed.items():
        field = kind.open_fields[name]
        if text or (isinstance(field, Many) and not field.least):
            values[name] = field.parse(text)
        elif field.default is REQUIRED:
            raise Refusal("The {} cannot be left out. Give {}.", name, field.form)
        else:
            values[name] = ""
    return values


def catalog_to_change(author: Character, group: Group) -> Catalog:
    check_may_change(author, group)
    return rule_systems.of(group).catalog


def add(
    author: Character, group: Group, kind: Kind, name: str, typed: Typed, like: Entry | None = None
) -> Notice:
    def change(amendment: Amendment) -> str:
        entry = amendment.add(kind, name, _values(kind, typed, {}), like)
        return f"added the {kind.name} {entry.name}" + (f", a copy of {like.name}" if like else "")

    return amend(author, group, change)


def set_fields(author: Character, group: Group, entry: Entry, typed: Typed) -> Notice:
    kind = catalog_to_change(author, group).kind_of(entry)
    after = replace(entry, values=_values(kind, typed, entry.values))

    def change(amendment: Amendment) -> str:
        amendment.put(after)
        differences = (
            f"{name} {reading.brief(field, after) or 'left out'}"
            for name, field in kind.open_fields.items()
            if reading.typed_value(field, after) != reading.typed_value(field, entry)
        )
        return f"changed {entry.name}: {'; '.join(differences)}"

    return amend(author, group, change)


def hide(author: Character, group: Group, entry: Entry, *, is_hidden: bool = True) -> Notice:
    def change(amendment: Amendment) -> str:
        amendment.hide(entry, is_hidden=is_hidden)
        return f"marked {entry.name} as hidden" if is_hidden else f"put {entry.name} on offer"

    told = amend(author, group, change)
    undoing = " Whoever has it keeps it. `catalog restore {}` undoes this."
    return notice("{}" + undoing, told.spans, entry.name) if is_hidden else told


def remove(author: Character, group: Group, entry: Entry) -> Notice:
    """One of the book's is hidden."""
    book = catalog_to_change(author, group).book
    if book.place_of(entry) in book.entries:
        return hide(author, group, entry)

    def change(amendment: Amendment) -> str:
        amendment.remove(entry)
        return f"removed the {entry.kind} {entry.name}"

    told = amend(author, group, change)
    is_held = book.place_of(entry) in rule_systems.of(group).catalog.entries
    return notice("{} Whoever has it keeps it.", told.spans) if is_held else told


def reset(author: Character, group: Group, entry: Entry) -> Notice:
    book = catalog_to_change(author, group).book
    if (printed := book.entries.get(book.place_of(entry))) is None:
        raise Refusal("The book has no {}. `catalog remove {}` removes it.", entry.name, entry.name)

    def change(amendment: Amendment) -> str:
        amendment.put(printed)
        return f"put {entry.name} back as the book has it"

    return amend(author, group, change)


def _preset_named(author: Character, group: Group, typed: str) -> str:
    presets = catalog_to_change(author, group).book.presets
    if not presets:
        raise Refusal("{} has no presets.", rule_systems.of(group).name)
    if (name := pick(typed, presets, lambda one: [one])) is None:
        raise Refusal("Name a preset: {}.", series(presets, "or"))
    return name


def ask_for_preset(author: Character, group: Group, typed: str) -> None:
    """It is taken at once, unless the Group's own changes would go."""
    name = _preset_named(author, group, typed)
    if lost := [entry.name for entry in changes_to_presets(rule_systems.of(group).catalog)]:
        question = f"Take the preset {name}, and lose the Group's changes to {series(lost)}?"
        _TAKING_PRESET.ask(author, group.pk, question, preset=name)
    else:
        online.tell(author, take_preset(author, group, name))


def _settle_preset(author: Character, asked: Question, answer: Answer) -> None:
    group = lookup.group(asked.subject)
    if answer is Answer.YES:
        online.tell(author, take_preset(author, group, asked.details["preset"]))
    elif answer is Answer.NO:
        online.tell(author, notice("The catalog stays as it is."))


_TAKING_PRESET = Topic("catalog preset", _settle_preset)


def take_preset(author: Character, group: Group, typed: str) -> Notice:
    name = _preset_named(author, group, typed)

    def change(amendment: Amendment) -> str:
        amendment.take_preset(name)
        return f"adopted the preset {name}, in place of any other"

    told = amend(author, group, change)
    return notice("{} `catalog` shows what is in it, and `sheet new` starts a sheet.", told.spans)


def importing(source: bytes | str) -> Change:
    return lambda amendment: (
        f"imported {count(len(amendment.take_file(source)), 'entry', 'entries')} into the catalog"
    )


def save_npc(author: Character, group: Group, name: str, sheet: Any) -> Notice:
    """It takes the place of any NPC sheet of that name."""
    catalog = catalog_to_change(author, group)
    saved = NPC.by_name["saved"].read(npc_sheets.saved(rule_systems.of(group), sheet))
    entry = Entry(NPC.name, name, {"like": "", "changes": (), "saved": saved})
    if there := catalog.entries.get(catalog.book.place_of(entry)):
        entry = replace(entry, values={**there.values, **entry.values})

    def change(amendment: Amendment) -> str:
        amendment.put(entry)
        return f"saved the NPC sheet {name}"

    return amend(author, group, change)
