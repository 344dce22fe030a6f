"""Lets a room be a shop with a stock of its own."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from world.core import lookup, membership, rights, rule_systems
from world.dreams import build_steps, plans
from world.rules.catalog.kinds import Entry
from world.rules.parsing import find, key_of
from world.text.message import Refusal
from world.text.wording import series

if TYPE_CHECKING:
    from world.core.protocols import Character, Room

_SHOPS_KEPT = 100


def _wares(system: rule_systems.System, room: Room) -> list[Entry]:
    """Hidden ones are sold only in a Dream of a GM's, since any owner could name one in a file."""
    catalog, dream = system.catalog, room.dream
    assert dream.group
    owner = dream.record.owner_id
    sells_hidden = owner is None or membership.is_gm(lookup.character(owner), dream.group)
    return [
        entry
        for entry in catalog.entries.values()
        if catalog.kind_of(entry).is_ware and not entry.is_removed
        if sells_hidden or not entry.is_hidden
    ]


@lru_cache(_SHOPS_KEPT)
def _stocking(system: rule_systems.System, keys: frozenset[str]) -> rule_systems.System:
    return system.under(system.catalog.stocking(keys))


def rules_in(room: Room) -> rule_systems.System:
    """For `shop` and `buy`: the Group's rules, with only this room's wares on offer."""
    system = rule_systems.of(room.dream.group)
    if not room.record.shop:
        return system
    named = set(map(key_of, room.record.shop))
    keys = frozenset(named.intersection(entry.key for entry in _wares(system, room)))
    if not keys:
        raise Refusal("This room's shop has nothing on sale.")
    return _stocking(system, keys)


def sign(room: Room) -> tuple[str, str]:
    """For `look`."""
    is_open = room.record.shop and rule_systems.find(room.dream.group)
    return "For sale:", "type shop for the list" if is_open else ""


def stock(builder: Character, names: list[str]) -> None:
    """With no names, the room sells whatever its Group offers."""
    group = rights.buildable_dream_here(builder).group
    here, chosen = plans.read_room(builder.room), {}
    if names:
        system = rule_systems.of(group)
        system.check_has("gear")
        assert group
        is_gm = membership.is_gm(builder, group)
        wares = [one for one in _wares(system, builder.room) if is_gm or not one.is_hidden]
        by_key = {one.key: one for one in wares}
        for name in names:
            ware = by_key.get(key_of(name)) or find(name, wares, "ware for this shop", "catalog")
            chosen[ware.key] = ware.name
    label = f"stock {here.name} with {series(chosen.values())}"
    label = label if chosen else f"let {here.name} sell all that is on offer"
    build_steps.take(builder, label, {here.key: replace(here, shop=tuple(chosen.values()))})
