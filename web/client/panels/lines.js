// The lines between a map's rooms. Only a compass exit is straight, since only it runs the way it is drawn.

import { html } from "../ui.js";

const BOW = 0.22;
// More lines than this across other rooms would be a blot, and slow to draw.
const [LONG, MOST_LONG] = [200, 150];
export const STAIRS = { up: "↑", down: "↓" };

/** One path for each look. `centre` takes a room's index, and `around` is that of the room whose lines always show. */
export function Lines({ links, centre, around }) {
  const isLong = ({ source, target }) => Math.hypot(...centre(source).map((at, axis) => at - centre(target)[axis])) > LONG;
  const far = new Set(links.filter((link) => link.source !== around && link.target !== around && isLong(link)));
  const shown = far.size > MOST_LONG ? links.filter((link) => !far.has(link)) : links;
  const pairs = new Map();
  for (const { source, target, course, is_hidden: isHidden, is_locked: isLocked } of shown) {
    if (source === target) continue;
    const ends = [Math.min(source, target), Math.max(source, target)];
    const pair = pairs.get(String(ends)) ?? { ends };
    pairs.set(String(ends), pair);
    pair.isStraight ||= course === "compass";
    pair.isBarred ||= isHidden || isLocked;
    pair.climbs ||= course in STAIRS;
  }
  const paths = { plain: "", barred: "", stairs: "" };
  for (const { ends, isStraight, isBarred, climbs } of pairs.values()) {
    const [[x1, y1], [x2, y2]] = ends.map(centre);
    const [dx, dy] = [x2 - x1, y2 - y1];
    const isStairs = climbs && !isStraight;
    const bow = isStraight || isStairs ? 0 : BOW;
    const line = `M${x1},${y1}Q${x1 + dx / 2 - dy * bow},${y1 + dy / 2 + dx * bow} ${x2},${y2}`;
    paths[isBarred ? "barred" : "plain"] += line;
    if (isStairs) paths.stairs += line;
  }
  return Object.entries(paths).map(([look, path]) => html`<path class=${look} d=${path} />`);
}
