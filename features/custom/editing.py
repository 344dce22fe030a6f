"""Reads what is typed after `sheet` or `gm adjust`, and changes a sheet by it."""

import re
from difflib import get_close_matches

from msgspec.structs import replace

from features.custom.book import ITEM_LIMIT, TEXT_LIMIT, Listing, Note, Part, Stat, Track, Written
from features.custom.sheet import Sheet
from world.rules.catalog import Catalog
from world.rules.parsing import find, first_word, number
from world.text.message import Refusal
from world.text.names import name_key, pick
from world.text.wording import count, excerpt, series

_NEXT_NUMBER = re.compile(r"([-+−]?[0-9,]*[0-9]),? (?=[^\W\d])(.*)")
_LONGEST_NAME_IN_WORDS = 8


def split(catalog: Catalog, typed: str) -> tuple[Part | None, str]:
    """The part whose whole name the words begin with, and the rest."""
    name, equals, value = typed.partition("=")
    words = name.split()
    for length in range(min(len(words), _LONGEST_NAME_IN_WORDS), 0, -1):
        if part := catalog.of(Part).exactly(" ".join(words[:length])):
            rest = " ".join(words[length:])
            return part, f"{rest}{equals}{value}" if rest else value.strip()
    return None, typed


def is_edit(catalog: Catalog, typed: str) -> bool:
    part, rest = split(catalog, typed)
    if "=" in typed or first_word(typed)[0] in ("add", "drop") or (part and rest):
        return True
    # A misspelled number is told apart from a name such as Guard 2.
    name, _, figure = typed.rpartition(" ")
    is_like_one = get_close_matches(excerpt(name).lower(), catalog.of(Stat), cutoff=0.8)
    return figure.lstrip("+-").isdigit() and bool(is_like_one)


def example(part: Part) -> str:
    if isinstance(part, Stat):
        return f"{part.name}={part.most}"
    return f"{part.name}={'TEXT' if isinstance(part, Note) else 'ONE, ANOTHER'}"


def changed(sheet: Sheet, typed: str, *, is_gm: bool = False) -> Sheet:
    sheet.require_defined()
    verb, rest = first_word(typed := " ".join(typed.split()))
    verb, typed = (verb, rest) if verb in ("add", "drop") else ("", typed)
    for _ in sheet.catalog.of(Part):
        part, value = _part_in(sheet, typed, is_gm)
        if verb and not isinstance(part, Listing):
            raise Refusal("{} is not a list. `catalog lists` shows those.", part.name)
        if isinstance(part, Track):
            raise Refusal("A track is marked in play: `mark {} 1`. See `help mark`.", part.name)
        if sheet.is_finished and not (is_gm or (isinstance(part, Written) and part.in_play)):
            raise Refusal(
                "Your sheet is finished, so only a GM can change {}: see `help request`.{}",
                part.name,
                " Experience can raise it." * bool(isinstance(part, Stat) and part.xp),
            )
        if isinstance(part, Listing):
            return _with_items(sheet, part, verb, value)
        if not isinstance(part, Stat):
            return _with_text(sheet, part, value)
        more = _NEXT_NUMBER.fullmatch(value)
        figure = number(
            more[1] if more else value, part.name, part.least, part.peak if is_gm else part.most
        )
        sheet = replace(sheet, numbers=sheet.numbers | {part.key: figure})
        if not more:
            return sheet
        typed = more[2]
    raise Refusal("Give each number once.")


def _part_in(sheet: Sheet, typed: str, is_gm: bool) -> tuple[Part, str]:
    part, value = split(sheet.catalog, typed)
    open_to_them = list(sheet.catalog.of(Part).values()) if is_gm else sheet.parts(Part)
    if part is None or part not in open_to_them:
        name, equals, value = typed.partition("=")
        if not equals:
            names = series((one.name for one in sheet.parts(Part)), "or")
            raise Refusal("Give what to change, an =, and its value. It can be {}.", names)
        part = find(name, sheet.parts(Part), "part of the sheet", "rules sheet")
    if isinstance(part, Stat) and not (is_gm or sheet.catalog.of(Stat).is_offered(part.key)):
        raise Refusal("{} is not on offer. `rules sheet` has the list.", part.name)
    return part, value.strip()


def _with_text(sheet: Sheet, part: Part, text: str) -> Sheet:
    if len(text) > TEXT_LIMIT:
        raise Refusal(
            "{} has at most {} characters, and that has {}.", part.name, TEXT_LIMIT, len(text)
        )
    return replace(sheet, texts={k: v for k, v in (sheet.texts | {part.key: text}).items() if v})


def _with_items(sheet: Sheet, part: Listing, verb: str, typed: str) -> Sheet:
    held = sheet.lists.get(part.key, ())
    given = [item.strip() for item in typed.split(",") if item.strip()]
    if verb and not given:
        raise Refusal("Type it as `sheet {} {}=ITEM`.", verb, part.name)
    if verb == "drop":
        gone = {_one_of(item, held, part) for item in given[: len(held) + 1]}
        items = tuple(item for item in held if item not in gone)
    else:
        kept = held if verb else ()
        if len(kept) + len(given) > part.most:
            raise Refusal(
                "{} holds at most {}. `sheet drop {}=ITEM` makes room.",
                *(part.name, count(part.most, "item"), part.name),
            )
        if any(len(item) > ITEM_LIMIT for item in given):
            raise Refusal("An item has at most {} characters. Put commas between them.", ITEM_LIMIT)
        if part.choices:
            given = [_one_of(item, (*part.choices, *held), part) for item in given]
        items = tuple({name_key(item) or item: item for item in (*kept, *given)}.values())
    return replace(sheet, lists={k: v for k, v in (sheet.lists | {part.key: items}).items() if v})


def _one_of(typed: str, items: tuple[str, ...], part: Listing) -> str:
    among = dict.fromkeys(items)
    if (item := typed if typed in among else pick(typed, among, lambda one: [one])) is None:
        raise Refusal(
            '{} has no "{}". It has {}.', part.name, excerpt(typed), series(among) or "none"
        )
    return item
