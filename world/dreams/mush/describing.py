"""Does a script's lines that alter what is there: @desc, @succ, @name, @set and lists."""

from world.blueprint.foreign import wording
from world.blueprint.plan import Rename
from world.dreams import build_steps, building
from world.dreams.mush.making import Line, exit_names
from world.dreams.mush.script import Target
from world.text.clean import check_length, prose, trimmed
from world.text.message import Refusal
from world.text.names import title

# Their verb, and the exit's field with our words for it.
EXIT_LINES = {
    "success": ("tell", "whoever takes it"),
    "osuccess": ("leave", "those left behind"),
    "odrop": ("arrive", "those ahead"),
}


def _address(target: Target) -> str:
    return f"{target.room.key}/{target.shelf}/{target.thing.name}"


def _remark_on_code(line: Line, text: str) -> None:
    if wording.has_code(text):
        line.remark("That holds softcode or MPI, which is not run here. It is kept as text.")


def _describe(line: Line, target: Target, text: str) -> None:
    check_length(len(text))
    called = f"the exit {target.thing.name}" if target.shelf == "exits" else target.thing.name
    line.step(f"describe {called}", target.changed(description=text))
    _remark_on_code(line, text)


def describe(line: Line) -> None:
    script, target = line.script, line.script.target(line.builder, line.left)
    names = wording.lists_in(line.right)
    address, name, lines = script.last_list
    if not names:
        _describe(line, target, prose(wording.without_colour(wording.with_lists(line.right, str))))
    elif names[1:]:
        raise Refusal("A description can use one list here, so that was skipped.")
    elif (address, name) == (_address(target), names[0]):
        _describe(line, target, trimmed(wording.with_lists(line.right, lambda _: lines)))
    else:
        script.waiting = (_address(target), names[0], line.right)
        line.remark(
            "{} will be described by `lsedit {}={}`.", target.thing.name, line.left, names[0]
        )


def write_list(line: Line, lines: str) -> None:
    """At the end of `lsedit`. Only a list that is a description is of any use here."""
    script, target = line.script, line.script.target(line.builder, line.left)
    name = line.right.removesuffix("#").lower()
    script.last_list = (_address(target), name, lines)
    if script.waiting[:2] == script.last_list[:2]:
        _describe(line, target, trimmed(wording.with_lists(script.waiting[2], lambda _: lines)))
    elif "desc" in name and not target.thing.description:
        _describe(line, target, trimmed(lines))
    else:
        line.remark(
            "That list is not saved, unless `{}` comes next.", f"@desc {line.left}={{list:{name}}}"
        )


def set_exit_line(line: Line) -> None:
    target = line.script.target(line.builder, line.left)
    if target.shelf != "exits":
        raise Refusal(
            "Only an exit has `@{}` here, so that was skipped. A cue can do it.", line.verb
        )
    field, audience = EXIT_LINES[line.verb]
    text = wording.exit_line(prose(wording.without_colour(line.right)))
    label = f"write what the exit {target.thing.name} tells {audience}"
    line.step(label, target.changed(**{field: text}))
    _remark_on_code(line, line.right)


def rename(line: Line) -> None:
    target = line.script.target(line.builder, line.left)
    if target.shelf == "exits" and (names := exit_names(line, line.right)):
        building.rename_exit(line.builder, target.thing.name, names)
        return
    if target.shelf not in ("", "items"):
        raise Refusal(
            "`@name` renames a room, an exit or an item. See `help {}`.", target.shelf[:-1]
        )
    old, new = target.thing.name, title(line.right, "an item" if target.shelf else "a room")
    build_steps.take(
        line.builder,
        f"rename {old} to {new}",
        {target.room.key: target.changed(name=new)},
        renames=[Rename("item" if target.shelf else "room", target.room.key, old, new)],
    )


def set_flag(line: Line) -> None:
    target, flag = line.script.target(line.builder, line.left), line.right.lower()
    if target.shelf != "exits" or flag.lstrip("!") not in ("d", "dark"):
        raise Refusal("Of flags and properties we have only a dark exit, so that was skipped.")
    is_hidden = not flag.startswith("!")
    label = f"{'hide' if is_hidden else 'reveal'} the exit {target.thing.name}"
    line.step(label, target.changed(hidden=is_hidden))


def lock(line: Line) -> None:
    raise Refusal("That lock was skipped, so anyone can pass. For our locks, see `help exit`.")
