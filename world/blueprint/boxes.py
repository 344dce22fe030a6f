"""Draws one grid of rooms as boxes and the lines between them."""

from collections import defaultdict
from collections.abc import Iterator

from world.blueprint.layout import Grid, Point, bearing
from world.blueprint.plan import ExitPlan, RoomPlan
from world.text.message import Paragraph, written
from world.text.terminal import Screen, draw
from world.text.wrapping import width_of

HERE_MARK = "#"
GAP = 3

_PLAIN = ("+", "-", "|")
_FRAME = len("|  |")
_WIDEST_LABEL = 24
_LONGEST_WHOLE_WORD = 14
_ONE_WAY = {
    (1, 0): "-->",
    (-1, 0): "<--",
    (0, -1): "^",
    (0, 1): "v",
    (1, 1): " \\>",
    (-1, -1): "<\\",
    (1, -1): " />",
    (-1, 1): "</",
}
_BOTH_WAYS = {(1, 0): "---", (0, 1): "|", (1, 1): " \\", (1, -1): " /"}
_CROSSING = " X"


def column_width(room: RoomPlan) -> int:
    """The least that a room's box and the gap after it can take."""
    return max(map(width_of, _label(room, 1))) + _FRAME + GAP


def _label(room: RoomPlan, width: int) -> list[str]:
    longest_word = min(max(map(width_of, room.name.split())), _LONGEST_WHOLE_WORD)
    screen = Screen(width=max(width, longest_word))
    return draw([Paragraph((written(room.name),), depth=0)], screen)


def _centred(text: str, width: int) -> str:
    spare = width - width_of(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


class Sheet:
    def __init__(self, grid: Grid, *, here: str, width: int) -> None:
        # The exits that the lines stand for, each with the key of its room.
        self.drawn: set[tuple[str, ExitPlan]] = set()
        self.has_arrows = False
        self._grid = grid
        self._here = here
        # A line is filed under the sum of its two ends, which is twice its middle.
        self._joins: dict[Point, str] = {}
        self._connect()
        self._labels, self._columns = self._fit(width)

    def _connect(self) -> None:
        links: dict[tuple[Point, Point], list[ExitPlan]] = defaultdict(list)
        for (x, y), room in self._grid.items():
            for way in room.exits:
                if step := bearing(way):
                    end = (x + step[0], y + step[1])
                    if end in self._grid and self._grid[end].key == way.to:
                        links[(x, y), end].append(way)
        for (start, end), ways in links.items():
            back = links.get((end, start), [])
            if back and end < start:
                continue
            step = (end[0] - start[0], end[1] - start[1])
            middle = (start[0] + end[0], start[1] + end[1])
            if middle not in self._joins:
                self._joins[middle] = (_BOTH_WAYS if back else _ONE_WAY)[step]
                self.has_arrows |= not back
            elif back and self._joins[middle] in _BOTH_WAYS.values():
                self._joins[middle] = _CROSSING
            else:
                continue  # A crossing has no room for an arrow.
            self.drawn.update((self._grid[start].key, way) for way in ways)
            self.drawn.update((self._grid[end].key, way) for way in back)

    def _fit(self, width: int) -> tuple[dict[Point, list[str]], dict[int, int]]:
        """Wrap the names no more than the width demands."""
        for label_width in (*range(_WIDEST_LABEL, 0, -2), 1):
            labels = {point: _label(room, label_width) for point, room in self._grid.items()}
            columns: dict[int, int] = defaultdict(int)
            for (x, _), label in labels.items():
                columns[x] = max(columns[x], max(map(width_of, label)) + _FRAME)
            if sum(columns.values()) + GAP * (len(columns) - 1) <= width:
                break
        return labels, dict(sorted(columns.items()))

    def lines(self) -> Iterator[str]:
        top, *lower = sorted({y for _, y in self._grid})
        yield from self._row(top)
        for y in lower:
            yield self._below(y - 1)
            yield from self._row(y)

    def _row(self, y: int) -> Iterator[str]:
        height = max(len(self._labels.get((x, y), ())) for x in self._columns)
        boxes = {x: self._box((x, y), height) for x in self._columns}
        for level in range(height + 2):
            joins = self._joins if level == (height + 1) // 2 else {}
            yield "".join(
                box[level] + joins.get((2 * x + 1, 2 * y), "").ljust(GAP)
                for x, box in boxes.items()
            ).rstrip()

    def _below(self, y: int) -> str:
        return "".join(
            _centred(self._joins.get((2 * x, 2 * y + 1), ""), width)
            + self._joins.get((2 * x + 1, 2 * y + 1), "").ljust(GAP)
            for x, width in self._columns.items()
        ).rstrip()

    def _box(self, point: Point, height: int) -> list[str]:
        width = self._columns[point[0]]
        if point not in self._grid:
            return [" " * width] * (height + 2)
        corner, edge, side = (HERE_MARK,) * 3 if self._grid[point].key == self._here else _PLAIN
        label = self._labels[point]
        above = (height - len(label)) // 2
        inside = [""] * above + label + [""] * (height - len(label) - above)
        rule = corner + edge * (width - 2) + corner
        return [rule, *(side + _centred(text, width - 2) + side for text in inside), rule]
