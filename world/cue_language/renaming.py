"""Rewrites cues when something that they name is renamed, and changes nothing else in them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from world.blueprint.plan import DreamPlan, Rename
from world.cue_language.checking import Directory
from world.cue_language.parsing import read, with_names
from world.cue_language.tree import Cue, Name
from world.text.clean import straighten
from world.text.message import Refusal
from world.text.names import name_key

_SIGHTS = ("prop", "detail", "item", "npc", "exit")


def renamed(plan: DreamPlan, renames: Iterable[Rename]) -> DreamPlan:
    """The plan is the Dream as it is afterwards, but for its cues."""
    if not (renames := list(renames)):
        return plan
    directory = Directory(plan)
    rooms = []
    for room in plan.rooms:
        cues = (
            replace(cue, text=_rewritten(cue.text, room.key, renames, directory))
            for cue in room.cues
        )
        rooms.append(replace(room, cues=tuple(cues)))
    return replace(plan, rooms=tuple(rooms))


def _rewritten(text: str, home: str, renames: Sequence[Rename], directory: Directory) -> str:
    cue = read(text)
    if not isinstance(cue, Cue):
        return text
    news = {
        name: rename.new
        for rename in renames
        for name in cue.names
        if _means(name, rename, cue, home, directory)
    }
    if not news:
        return text
    # A new name gets quotes if the old had them, or if it would be misread without.
    for always in (False, True):
        spellings = {name: _spelled(new, name, cue, always) for name, new in news.items()}
        attempt = with_names(cue.lines, spellings)
        if _reads_as(attempt, cue, news):
            return attempt
    raise Refusal(
        "A cue in {} uses that name, and could not use the new one. Try a plainer or shorter name.",
        directory.rooms[home].name,
    )


def _means(name: Name, rename: Rename, cue: Cue, home: str, directory: Directory) -> bool:
    is_kind = name.kind == rename.kind or (name.kind == "sight" and rename.kind in _SIGHTS)
    if not is_kind or name_key(name.text) != name_key(rename.old):
        return False
    scope = None if rename.kind in ("item", "npc") else directory.scope(name, cue, home)
    if scope is not None:
        return rename.room in scope
    # Where another thing still has the name, only a cue beside the renamed one follows it.
    others = set(directory.holders(name.kind, name.text)) - {rename.room}
    return not others or rename.room == home


def _spelled(new: str, old: Name, cue: Cue, always_quoted: bool) -> str:
    typed = cue.lines[old.line - 1][old.start : old.end]
    if straighten(typed[0] + typed[-1]) == '""':
        return typed[0] + new + typed[-1]
    return f'"{new}"' if always_quoted else new


def _reads_as(text: str, before: Cue, news: dict[Name, str]) -> bool:
    after = read(text)
    return (
        isinstance(after, Cue)
        and after.fingerprint == before.fingerprint
        and [name.text for name in after.names] == [news.get(n, n.text) for n in before.names]
    )
