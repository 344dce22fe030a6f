"""Checks the names in a cue against the Dream that it is in."""

from collections.abc import Iterator
from functools import cached_property

from world.blueprint.plan import CuePlan, DreamPlan, RoomPlan
from world.cue_language import limits, tree
from world.cue_language.mistakes import Mistake, nearest
from world.cue_language.parsing import parse, read
from world.cue_language.tree import Cue, Kind, Name
from world.text.message import Refusal
from world.text.names import name_key
from world.text.toml.faults import at, quoted

_CALLED: dict[Kind, str] = {"npc": "NPC", "variant": "description", "sight": "thing to look at"}
_MOST_MISTAKES = 10


def names_in(room: RoomPlan, kind: Kind) -> list[str]:
    match kind:
        case "room":
            return [room.name]
        case "exit":
            # A way to another Dream is left out of a file, where a cue could then not name it.
            return [way.name for way in room.exits if way.dream is None]
        case "sight":
            things = (room.props, room.details, room.items, room.npcs)
            return [thing.name for shelf in things for thing in shelf] + names_in(room, "exit")
    return [thing.name for thing in getattr(room, kind + "s")]


class Directory:
    """What a Dream has, by name."""

    def __init__(self, plan: DreamPlan) -> None:
        self.plan = plan
        self.rooms = {room.key: room for room in plan.rooms}
        self._kinds: dict[Kind, dict[str, list[str]]] = {}

    def holders(self, kind: Kind, text: str) -> list[str]:
        """The keys of the rooms that have such a thing, or are it."""
        if kind not in self._kinds:
            found = self._kinds[kind] = {}
            for room in self.plan.rooms:
                for name in names_in(room, kind):
                    found.setdefault(name_key(name), []).append(room.key)
        return self._kinds[kind].get(name_key(text), [])

    def scope(self, name: Name, cue: Cue, home: str) -> list[str] | None:
        """The rooms that a name is sought in, or None for the whole Dream."""
        if name.room:
            return self.holders("room", name.room.text)
        if cue.anywhere or name.kind not in ("exit", "variant", "sight"):
            return None
        travels = name.kind == "sight" and (
            self.holders("item", name.text) or self.holders("npc", name.text)
        )
        return None if travels else [home]

    @cached_property
    def variables(self) -> set[tree.Variable]:
        cues = (read(cue.text) for room in self.plan.rooms for cue in room.cues)
        return {one for cue in cues if isinstance(cue, Cue) for one in _set_by(cue)}


def called(plan: DreamPlan, home: str, name: str) -> tuple[str, CuePlan] | None:
    """The cue that `run` means, with its room's key. One in the same room comes first."""
    rooms = sorted(plan.rooms, key=lambda room: room.key != home)
    key = name_key(name)
    found = ((room.key, cue) for room in rooms for cue in room.cues if name_key(cue.name) == key)
    return next(found, None)


def mistakes(text: str, plan: DreamPlan, home: str) -> list[Mistake]:
    """Why this cannot be a cue of the room whose key is `home`."""
    cue = read(text)
    if not isinstance(cue, Cue):
        return cue
    found = zip(range(_MOST_MISTAKES), _misnamed(cue, Directory(plan), home), strict=False)
    return sorted((mistake for _, mistake in found), key=lambda mistake: mistake.line)


def check_cue(text: str, plan: DreamPlan, home: str) -> Cue:
    for mistake in mistakes(text, plan, home):
        raise mistake
    return parse(text)


def check_cues(plan: DreamPlan) -> None:
    """Raises a `Fault` at the first cue that is wrong, or that is one too many."""
    check_size(plan)
    directory = Directory(plan)
    for room in plan.rooms:
        for position, cue in enumerate(room.cues):
            with at("rooms", room.key, "cues", position, "text"):
                for mistake in _misnamed(parse(cue.text), directory, room.key):
                    raise _in_cue(cue, mistake)


def check_size(plan: DreamPlan) -> None:
    count = steps = 0
    for room in plan.rooms:
        for position, cue in enumerate(room.cues):
            with at("rooms", room.key, "cues", position, "text"):
                if isinstance(parsed := read(cue.text), list):
                    raise _in_cue(cue, parsed[0])
                count, steps = count + 1, steps + parsed.size
                if count > limits.CUES_PER_DREAM or steps > limits.STEPS_PER_DREAM:
                    raise Refusal(
                        "A Dream has at most {} cues, with {} steps among them.",
                        limits.CUES_PER_DREAM,
                        f"{limits.STEPS_PER_DREAM:,}",
                    )


def _in_cue(cue: CuePlan, mistake: Mistake) -> Refusal:
    return Refusal("In the cue {}, at its line {}: {}", cue.name, mistake.line, mistake.cause)


def doubts(text: str, plan: DreamPlan, home: str) -> list[Mistake]:
    """Variables that nothing sets. They are allowed, as the cue that sets one may come next."""
    cue = read(text)
    if not isinstance(cue, Cue):
        return []
    known = Directory(plan).variables | _set_by(cue)
    unset = {one: line for line, one in reversed(list(_read_by(cue))) if one not in known}
    spellings = [*sorted(map(str, known)), *tree.WORDS]
    return [
        Mistake(line, "No cue sets {} yet. Did you mean `{}`?", str(variable), meant)
        if (meant := nearest(str(variable), spellings))
        else Mistake(line, "No cue sets {} yet, so it is 0 or empty.", str(variable))
        for variable, line in sorted(unset.items(), key=lambda pair: pair[1])[:_MOST_MISTAKES]
    ]


def _set_by(cue: Cue) -> set[tree.Variable]:
    return {step.variable for step in cue.code if isinstance(step, tree.Assign)}


def _parts(cue: Cue) -> Iterator[tree.Instruction | tree.Test]:
    return (step.test if isinstance(step, tree.Branch) else step for step in cue.code)


def _read_by(cue: Cue) -> Iterator[tuple[int, tree.Variable]]:
    for part in _parts(cue):
        for field in ("left", "right", "value", "text", "question"):
            value = getattr(part, field, None)
            for one in value if isinstance(value, tuple) else (value,):
                if isinstance(one, tree.Variable):
                    yield getattr(part, "line", 0), one


def _misnamed(cue: Cue, directory: Directory, home: str) -> Iterator[Mistake]:
    for name in cue.names:
        scope, holders = directory.scope(name, cue, home), directory.holders(name.kind, name.text)
        if scope != [] and not any(scope is None or key in scope for key in holders):
            yield _lacking(name, directory, scope)
    for part in _parts(cue):
        match part:
            case (
                tree.Assign(verb="set", value=tree.Variable(theirs=False) as bare)
                | tree.Compare(sign="is" | "contains", right=tree.Variable(theirs=False) as bare)
            ) if bare not in _set_by(cue) and bare not in directory.variables:
                yield Mistake(
                    part.line,
                    'No cue sets a variable called {}. For the word itself, write `"{}"`.',
                    *(bare.name, bare.name),
                )
            case tree.Run(cue=name) if holders := directory.holders("cue", name.text):
                yield from _uncallable(
                    name, directory.rooms[home if home in holders else holders[0]]
                )


def _uncallable(name: Name, room: RoomPlan) -> Iterator[Mistake]:
    cue = read(next(one.text for one in room.cues if name_key(one.name) == name_key(name.text)))
    if isinstance(cue, Cue) and all(trigger.kind != "called" for trigger in cue.triggers):
        yield Mistake(name.line, "To be run, the cue {} needs the line `when called`.", name.text)


def _lacking(name: Name, directory: Directory, scope: list[str] | None) -> Mistake:
    rooms = [directory.rooms[key] for key in scope or directory.rooms]
    lack = (
        rooms[0].name if scope else "This Dream",
        _CALLED.get(name.kind, name.kind),
        quoted(name.text),
    )
    ways = [way for room in rooms for way in room.exits if name.kind in ("exit", "sight")]
    if any(way.dream and name_key(way.name) == name_key(name.text) for way in ways):
        return Mistake(name.line, "{} leads to another Dream, so no cue can name it.", name.text)
    aliases = {name_key(alias): way.name for way in ways for alias in way.aliases}
    known = list(dict.fromkeys(one for room in rooms for one in names_in(room, name.kind)))
    if name.kind == "exit" and (elsewhere := directory.holders("exit", name.text)):
        whole = f"exit {name.text} in {directory.rooms[elsewhere[0]].name}"
        return Mistake(name.line, "{} has no {} called {}. Did you mean `{}`?", *lack, whole)
    if meant := aliases.get(name_key(name.text)) or nearest(name.text, known[:500]):
        return Mistake(name.line, "{} has no {} called {}. Did you mean `{}`?", *lack, meant)
    if known:
        some = ", ".join(known[:8]) + (" and more" if len(known) > 8 else "")
        return Mistake(name.line, "{} has no {} called {}. It has {}.", *lack, some)
    return Mistake(name.line, "{} has no {} called {}. Make that first.", *lack)
