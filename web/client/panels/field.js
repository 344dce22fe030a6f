// Where the fighters stand: on a grid of squares, or along a line of yards.

import { classes, html } from "../ui.js";

const SQUARE = 32;
const [FEWEST_COLUMNS, FEWEST_ROWS] = [9, 3];
const LINE = { width: 288, margin: 28, token: 26 };

export const sideOf = (fighter, fighters) =>
  fighter.side === (fighters.find((one) => one.is_you) ?? fighters[0]).side ? "ours" : "theirs";

const wordsOf = ({ name }) => name.replace(/^(an?|the) /i, "").split(" ").map((word) => [...word]);

/** Ever longer ways to mark a name: "S", "S2" and "Sc2" for Scout 2; "M", "Mi" and "Mir" for Mira. */
function marksFor(fighter) {
  const words = wordsOf(fighter);
  const [first = "", second = "", third = ""] = words[0];
  const last = words.at(-1).join("");
  const ending = /^\d{1,2}$/.test(last) ? last : words.at(-1)[0];
  const endings = words.length > 1 ? [ending, second + ending] : [second, second + third];
  return ["", ...endings].map((rest) => first.toUpperCase() + rest);
}

/** The shortest that no other fighter could have. Failing that, their place among the names. */
export function markOf(fighter, fighters) {
  const others = new Set(fighters.filter((other) => other !== fighter).flatMap(marksFor));
  const place = () => `#${fighters.map(({ name }) => name).sort().indexOf(fighter.name) + 1}`;
  return marksFor(fighter).find((mark) => !others.has(mark)) ?? place();
}

/** The same as the drawing, in words. */
export function whereabouts(thing, { fighters, layout }) {
  const origin = fighters.find((one) => one.is_you) ?? fighters[0];
  if (thing === origin) return "";
  const [east, south] = [thing.x - origin.x, thing.y - origin.y];
  const whom = origin.is_you ? "you" : origin.name;
  if (!east && !south) return `beside ${whom}`;
  if (layout === "line") return `${Math.abs(east)} ${Math.abs(east) === 1 ? "yard" : "yards"} from ${whom}`;
  const steps = [
    south && `${Math.abs(south)} ${south > 0 ? "south" : "north"}`,
    east && `${Math.abs(east)} ${east > 0 ? "east" : "west"}`,
  ];
  return `${steps.filter(Boolean).join(", ")} of ${whom}`;
}

function Token({ fighter, fighters, x, y }) {
  const mark = markOf(fighter, fighters);
  return html`
    <g class=${classes("token", sideOf(fighter, fighters), fighter.is_down && "down", mark.length > 2 && "long")} transform=${`translate(${x} ${y})`}>
      <title>${fighter.name}</title><circle r="12" /><text y=${mark.length > 2 ? 4 : 5}>${mark}</text>
    </g>`;
}

function stretch(values, fewest) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const count = Math.max(fewest, high - low + 3);
  return [low - Math.floor((count - (high - low + 1)) / 2), count];
}

function Grid({ fight: { fighters, ground } }) {
  const all = [...fighters, ...ground];
  const [west, columns] = stretch(all.map(({ x }) => x), FEWEST_COLUMNS);
  const [north, rows] = stretch(all.map(({ y }) => y), FEWEST_ROWS);
  const [width, height] = [columns * SQUARE, rows * SQUARE];
  const place = ({ x, y }) => ({ x: (x - west + 0.5) * SQUARE, y: (y - north + 0.5) * SQUARE });
  const lines = (count, draw) => Array.from({ length: count - 1 }, (_, index) => draw((index + 1) * SQUARE)).join("");
  return html`
    <svg class="field" viewBox=${`0 0 ${width} ${height}`} aria-hidden="true">
      <path class="ruled" d=${lines(columns, (x) => `M${x} 0V${height}`) + lines(rows, (y) => `M0 ${y}H${width}`)} />
      ${ground.map((thing) => html`
        <path class="lying" d=${`M${place(thing).x} ${place(thing).y - 6}l6 6-6 6-6-6z`}><title>${thing.name}</title></path>`)}
      ${fighters.map((fighter) => html`<${Token} fighter=${fighter} fighters=${fighters} ...${place(fighter)} />`)}
    </svg>`;
}

function Line({ fight: { fighters } }) {
  const spots = [...new Set(fighters.map(({ x }) => x))].sort((a, b) => a - b);
  const crowd = (spot) => fighters.filter(({ x }) => x === spot);
  // Spots are evenly spaced, with the yards between them written in.
  const across = (index) => LINE.margin + ((index + 0.5) / spots.length) * (LINE.width - 2 * LINE.margin);
  const floor = Math.max(...spots.map((spot) => crowd(spot).length)) * LINE.token + 14;
  return html`
    <svg class="field" viewBox=${`0 0 ${LINE.width} ${floor + 24}`} aria-hidden="true">
      <path class="floor" d=${`M12 ${floor}H${LINE.width - 12}${spots.map((_, index) => `M${across(index)} ${floor}v6`).join("")}`} />
      ${spots.map((spot, index) => html`
        ${index > 0 && html`<text class="yards" x=${across(index - 0.5)} y=${floor + 16}>${spot - spots[index - 1]} yd</text>`}
        ${crowd(spot).map((fighter, level) => html`
          <${Token} fighter=${fighter} fighters=${fighters} x=${across(index)} y=${floor - 15 - level * LINE.token} />`)}`)}
    </svg>`;
}

export const Field = ({ fight }) => html`<${fight.layout === "line" ? Line : Grid} fight=${fight} />`;
