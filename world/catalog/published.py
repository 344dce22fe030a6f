"""Lets a house entry be reported and taken down, and exports what a character has written."""

from __future__ import annotations

from typing import TYPE_CHECKING

from world.catalog import reading, storing
from world.core import Publishable, Published, lookup, membership, rule_systems
from world.core.exports import CHARACTER, rows
from world.core.features import Files
from world.records.models import CharacterRecord, Group, HouseEntry
from world.rules.parsing import key_of

if TYPE_CHECKING:
    from world.core.protocols import Character


def _find(viewer: Character, typed: str) -> int | None:
    """One that is no longer offered may still be on a sheet, so any but a secret kind is found."""
    if typed.isascii() and typed.isdecimal() and len(typed) < 10:
        found = HouseEntry.objects.filter(pk=int(typed))
    else:
        group = membership.find(viewer, "")
        found = HouseEntry.objects.filter(group=group, rules=group.terms.rules, key=key_of(typed))
    for row in found:
        group = lookup.group(row.group_id)
        if viewer.player.has_staff_rights or membership.is_gm(viewer, group):
            return row.pk
        system = rule_systems.installed().get(row.rules)
        kind = system.catalog.book.kinds.get(row.kind) if system else None
        is_seen = reading.may_read(viewer, group) and not (row.is_hidden and typed.isdecimal())
        if kind and not kind.is_secret and is_seen:
            return row.pk
    return None


def _load(pk: int) -> Published | None:
    if (row := HouseEntry.objects.filter(pk=pk).first()) is None:
        return None
    figures = (f"{name}: {value}" for name, value in row.figures.items())
    return Published(
        label=f"the {row.kind} {row.name} in the catalog of {row.group.name}",
        text="\n".join([row.name, *figures]),
        author_id=row.author_id,
        group_id=row.group_id,
        record=row,
        blanks={"is_taken_down": True},
    )


def _changed(pk: int, is_down: bool) -> None:
    storing.restamp(lookup.group(HouseEntry.objects.get(pk=pk).group_id))


KINDS = [
    Publishable(
        name="entry", usage="NAME", find=_find, load=_load, changed=_changed, outlives_author=True
    )
]


def files(character: CharacterRecord) -> Files:
    written = HouseEntry.objects.filter(author=character)
    yield CHARACTER, {"house_entries": rows(written, "group__name", "kind", "name", "figures")}
    for group in Group.objects.filter(leader=character).exclude(catalog_stamp=""):
        if rule_systems.find(group):
            yield f"catalogs/{group.pk}.toml", [reading.as_file(group).encode()]


def erase(character: CharacterRecord) -> None:
    """The entries are their Group's, as its Charter is, and others' sheets hold them."""
    HouseEntry.objects.filter(author=character).update(author=None)
