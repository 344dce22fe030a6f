"""Writes a plan as a Dream file that survives being copied from a terminal and pasted back."""

import re
from collections.abc import Iterator

from world.blueprint.plan import DreamPlan, ExitPlan, NpcPlan, RoomPlan, Thing, group_and_ranks
from world.text.terminal import USUAL_WIDTH
from world.text.wrapping import width_of

type _Setting = tuple[str, str | bool | tuple[str, ...]]

_ESCAPES = {"\\": "\\\\", "\t": "\\t", "\n": "\\n"}
_FIRST_EXIT_KEYS = ("name", "aliases", "to", "hidden", "only", "only_group")
_BEYOND_ASCII = re.compile(r"[^\0-\x7f]")
_EDGE_SPACE = re.compile(r"^ | $")
_WORD_AND_GAP = re.compile(r"[^ ]+ *")
_UNBREAKABLE = re.compile(r"\\u.{4}|\\U.{8}|\\?.")
_ENDS_A_PASTE = re.compile(r"\..*|\W*(?:please\W+)?stop(?:\W+please)?\W*", re.IGNORECASE)
_DOT_OR_S = re.compile(r"^\.|[sSſ]")


def write(plan: DreamPlan, *, ascii_only: bool = False) -> str:
    """The plan as TOML. `ascii_only` is for a client that could not show every character."""
    entry = "" if plan.entry == plan.rooms[0].key else plan.entry
    lines = [
        f"format = {2 if any(map(_needs_format_2, plan.rooms)) else 1}",
        *_settings(("name", plan.name), ("summary", plan.summary), ("entry", entry)),
    ]
    for room in plan.rooms:
        lines += _room(room)
    text = "\n".join(lines) + "\n"
    return _BEYOND_ASCII.sub(_coded_match, text) if ascii_only else text


def _needs_format_2(room: RoomPlan) -> bool:
    """A file has the lowest that holds it all, so an older Dreamhall refuses only what it must."""
    return bool(room.items or room.npcs or room.variants or room.cues) or any(
        value for way in room.exits for key, value in _exit(way) if key not in _FIRST_EXIT_KEYS
    )


def _room(room: RoomPlan) -> Iterator[str]:
    yield from ("", f"[rooms.{room.key}]", *_settings(("name", room.name)))
    if not room.ic:
        yield "ic = false"
    yield from _settings(("description", room.description))
    exits = [_exit(way) for way in room.exits]
    brief = [f"  {_inline(settings)}," for settings in exits]
    if brief and all(map(_fits, brief)):
        yield from ("exits = [", *brief, "]")
    else:
        yield from _tables(room, "exits", exits)
    yield from _tables(room, "details", [_thing(detail) for detail in room.details])
    yield from _tables(room, "props", [_thing(prop) for prop in room.props])
    yield from _tables(room, "items", [_thing(item) for item in room.items])
    yield from _tables(room, "npcs", [_npc(npc) for npc in room.npcs])
    yield from _tables(room, "variants", [_thing(variant) for variant in room.variants])
    yield from _tables(room, "cues", [[("name", c.name), ("text", c.text)] for c in room.cues])


def _exit(way: ExitPlan) -> list[_Setting]:
    group, ranks = group_and_ranks(way.only_group)
    return [
        ("name", way.name),
        ("aliases", way.aliases),
        ("to", way.to),
        ("hidden", way.hidden),
        ("only", way.only),
        ("only_group", group),
        ("only_ranks", ranks),
        ("door", way.door),
        ("key", way.key),
        ("description", way.description),
        ("tell", way.tell),
        ("leave", way.leave),
        ("arrive", way.arrive),
    ]


def _npc(npc: NpcPlan) -> list[_Setting]:
    return [*_thing(npc), ("hidden", npc.hidden), ("sheet", npc.sheet)]


def _thing(thing: Thing | NpcPlan) -> list[_Setting]:
    return [("name", thing.name), ("description", thing.description)]


def _tables(room: RoomPlan, field: str, items: list[list[_Setting]]) -> Iterator[str]:
    for settings in items:
        yield from ("", f"[[rooms.{room.key}.{field}]]", *_settings(*settings))


def _inline(settings: list[_Setting]) -> str:
    pairs = (f"{key} = {_literal(value)}" for key, value in settings if value)
    return f"{{ {', '.join(pairs)} }}"


def _settings(*settings: _Setting) -> Iterator[str]:
    """Each setting that is not empty, on one line if it fits there."""
    for key, value in settings:
        if not value:
            continue
        line = f"{key} = {_literal(value)}"
        if isinstance(value, str) and ("\n" in value or not _fits(line)):
            yield from (f'{key} = """', *_paragraphs(value), '"""')
        elif isinstance(value, tuple) and not _fits(line):
            yield from (f"{key} = [", *(f"  {_literal(item)}," for item in value), "]")
        else:
            yield line


def _fits(line: str) -> bool:
    return width_of(line) <= USUAL_WIDTH


def _literal(value: str | bool | tuple[str, ...]) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return f"[{', '.join(map(_literal, value))}]"
    return '"' + _escaped(value).replace('"', '\\"') + '"'


def _paragraphs(text: str) -> Iterator[str]:
    for paragraph in text.split("\n"):
        escaped = _EDGE_SPACE.sub(_coded_match, _escaped(paragraph).replace('"""', '""\\"'))
        for line in _folded(escaped):
            if _ENDS_A_PASTE.fullmatch(line):
                line = _DOT_OR_S.sub(_coded_match, line, count=1)
            yield line


def _folded(paragraph: str) -> Iterator[str]:
    """Short lines, joined by TOML's backslash, so that no terminal has to break them."""
    line = ""
    for word in _WORD_AND_GAP.findall(paragraph):
        for piece in [word] if _fits(f"{word}\\") else _UNBREAKABLE.findall(word):
            if line and not _fits(f"{line}{piece}\\"):
                yield f"{line}\\"
                # TOML skips the spaces that follow a fold.
                line, piece = "", _coded(piece) if piece == " " else piece
            line += piece
    yield line


def _escaped(text: str) -> str:
    return "".join(
        _ESCAPES.get(character) or (character if character.isprintable() else _coded(character))
        for character in text
    )


def _coded(character: str) -> str:
    code = ord(character)
    return f"\\u{code:04X}" if code <= 0xFFFF else f"\\U{code:08X}"


def _coded_match(match: re.Match[str]) -> str:
    return _coded(match[0])
