"""Reads the changed fields of a form into a part, with the checks that the commands make."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace

from world.blueprint.plan import ALIASES_PER_EXIT, KEYHOLDERS_PER_EXIT, RANKS_PER_EXIT, ExitPlan
from world.core.actors import Actor
from world.dreams import locks, plans
from world.editor import parts
from world.editor.parts import Fields, Part
from world.scenes import strangers
from world.text.clean import check_length, clean, trimmed
from world.text.events import PartKind
from world.text.message import Refusal
from world.text.names import title
from world.text.toml.faults import quoted

if TYPE_CHECKING:
    from world.core.protocols import Character

# Checks one name of an exit. Only the commands know which names they have taken.
type ExitNamer = Callable[[str], str]

NOUNS: dict[PartKind, str] = {
    "room": "a room",
    "exit": "an exit",
    "prop": "a prop",
    "detail": "a detail",
    "item": "an item",
    "npc": "an NPC",
    "variant": "a variant",
    "cue": "a cue",
}


def text(typed: str | bool) -> str:
    """A form has real line breaks, so %r and its like stay as they are."""
    if not isinstance(typed, str):
        raise Refusal("Your client sent true or false where there should be text.")
    check_length(len(typed))
    return clean(typed)


def _listed(typed: str | bool, most: int, what: str, separators: str = "[,;]") -> list[str]:
    names = [name.strip() for name in re.split(separators, text(typed)) if name.strip()]
    if len(names) > most:
        raise Refusal("An exit can have at most {} {}.", most, what)
    return names


def exit_names(typed: str | bool, name_exit: ExitNamer) -> list[str]:
    """A name and its aliases, as `dig` takes them."""
    return [name_exit(name) for name in _listed(typed, ALIASES_PER_EXIT + 1, "names", ";")]


def filled(
    builder: Character, kind: PartKind, part: Part, changed: Fields, name_exit: ExitNamer
) -> Part:
    values: dict[str, object] = {}
    for field, typed in changed.items():
        match field:
            case "ic" | "hidden":
                if not isinstance(typed, bool):
                    raise Refusal("The field {} is true or false.", field)
                values[field] = typed
            case "name":
                name = text(typed)
                values[field] = name_exit(name) if kind == "exit" else title(name, NOUNS[kind])
            case "description":
                values[field] = trimmed(text(typed))
            case "text":
                # Its first lines stay, blank or not, or its mistakes would be misnumbered.
                values[field] = text(typed).rstrip()
            case "leave" | "arrive" | "tell" | "key" | "sheet":
                values[field] = " ".join(text(typed).split())
    if isinstance(part, ExitPlan):
        values |= _exit_values(builder, part, changed, name_exit)
    return replace(part, **values)


def _exit_values(
    builder: Character, way: ExitPlan, changed: Fields, name_exit: ExitNamer
) -> dict[str, object]:
    values: dict[str, object] = {}
    if "aliases" in changed:
        aliases = _listed(changed["aliases"], ALIASES_PER_EXIT, "aliases")
        values["aliases"] = tuple(map(name_exit, aliases))
    if "to" in changed:
        if not plans.rooms_of(builder.room.dream).filter(key=text(changed["to"])).exists():
            raise Refusal("The room that it would lead to is not in this Dream.")
        values |= {"to": text(changed["to"]), "dream": None}
    if "door" in changed:
        door = values["door"] = text(changed["door"])
        if door not in ("", "open", "closed", "locked"):
            raise Refusal("A door is open, closed or locked, and not {}.", quoted(door))
    if "only" in changed:
        names = _listed(changed["only"], KEYHOLDERS_PER_EXIT, "characters who may pass")
        people = (strangers.someone(Actor.here(builder), name).name for name in names)
        values["only"] = tuple(dict.fromkeys(people))
    if changed.keys() & {"group", "ranks"}:
        form = parts.fields_of(way) | changed
        ranks = _listed(form["ranks"], RANKS_PER_EXIT, "ranks that may pass")
        values["only_group"] = locks.make(builder, text(form["group"]).strip(), ranks)
    return values
