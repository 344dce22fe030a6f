"""Draws a Dream's map, as a picture or as sentences.

Every line is indented, so that a room's name cannot pass for the start of a post.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from world.blueprint.boxes import GAP, HERE_MARK, Sheet, column_width
from world.blueprint.layout import is_compass, lay_out
from world.blueprint.plan import DreamPlan, ExitPlan, RoomPlan
from world.text.message import Paragraph, written
from world.text.terminal import NARROWEST, USUAL_WIDTH, Screen, draw
from world.text.wording import count

_MARGIN = "  "
# A grid's blank space grows with the square of its width.
_WIDEST = 200


class _Survey:
    """The rooms, the viewer's first, with only those exits that lead to one of them."""

    def __init__(self, plan: DreamPlan, here: str) -> None:
        self.names = {room.key: room.name for room in plan.rooms}
        self.rooms = [
            replace(room, exits=tuple(way for way in room.exits if way.to in self.names))
            for room in sorted(plan.rooms, key=lambda room: room.key != here)
        ]
        self._links = {(room.key, way.to) for room in self.rooms for way in room.exits}

    def describe(self, room: RoomPlan, way: ExitPlan, joiner: str) -> str:
        facts = {
            "one way": (way.to, room.key) not in self._links,
            "hidden": way.hidden,
            "locked": is_locked(way),
        }
        notes = ", ".join(note for note, holds in facts.items() if holds)
        return f"{way.name} {joiner} {self.names[way.to]}" + (f" ({notes})" if notes else "")


def is_locked(way: ExitPlan) -> bool:
    return bool(way.only or way.only_group) or way.door == "locked"


def draw_map(plan: DreamPlan, *, here: str, width: int) -> str:
    """Grids for what the compass can place, then a list of the rest. Width 0 is the usual."""
    width = min(max(width or USUAL_WIDTH, NARROWEST), _WIDEST) - len(_MARGIN)
    survey = _Survey(plan, here)
    grids = list(lay_out(survey.rooms, column_width, width + GAP))
    sheets = [Sheet(grid, here=here, width=width) for grid in grids]
    boxed = {room.key for grid in grids for room in grid.values()}
    parts = [list(sheet.lines()) for sheet in sheets]
    if sheets:
        legend = "North is up."
        if here in boxed:
            legend += f" You are in the box of {HERE_MARK} signs."
        if any(sheet.has_arrows for sheet in sheets):
            legend += " Arrows run one way."
        parts.append(_wrapped(legend, width))
    drawn = {way for sheet in sheets for way in sheet.drawn}
    if rest := list(_the_rest(survey, boxed, drawn, here, width)):
        parts.append([*_wrapped("Other rooms and exits:", width), *rest] if sheets else rest)
    lines = [line for part in parts for line in ("", *part)][1:]
    return "\n".join(_MARGIN + line for line in lines or ["No rooms."])


def _the_rest(
    survey: _Survey, boxed: set[str], drawn: set[tuple[str, ExitPlan]], here: str, width: int
) -> Iterator[str]:
    """The rooms that have no box, and the exits of which a line does not say everything."""
    for room in survey.rooms:
        untold = [
            survey.describe(room, way, "->")
            for way in room.exits
            if (room.key, way) not in drawn
            or not is_compass(way.name)
            or way.hidden
            or is_locked(way)
        ]
        if untold or room.key not in boxed:
            mark = " (you are here)" if room.key == here else ""
            yield from _wrapped(room.name + mark, width, bullet="* ")
            for line in untold or ["no exits"]:
                yield from _wrapped(line, width, bullet="    ")


def _wrapped(text: str, width: int, bullet: str = "") -> list[str]:
    return draw([Paragraph((written(text),), depth=0, bullet=bullet)], Screen(width=width))


def list_map(plan: DreamPlan, *, here: str) -> list[str]:
    """A line for each room, the viewer's first, for a screen reader."""
    survey = _Survey(plan, here)
    lines = [f"The map has {count(len(survey.rooms), 'room')}."]
    for room in survey.rooms:
        subject = f"{room.name}, where you are," if room.key == here else room.name
        ways = "; ".join(survey.describe(room, way, "to") for way in room.exits)
        exits = f"{count(len(room.exits), 'exit')}: {ways}" if ways else "no exits"
        lines.append(f"{subject} has {exits}.")
    return [_MARGIN + line for line in lines]
