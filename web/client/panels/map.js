// The Dream's map, drawn and as a list.

import { classes, html, useLayoutEffect, useRef } from "../ui.js";
import { Action, Nothing, Part } from "./parts.js";

const [WIDE, TALL] = [98, 74];

const centre = ({ x, y }) => [(x + 0.5) * WIDE, (y + 0.5) * TALL];

function Room({ game, room, isHere }) {
  const [left, top] = centre(room).map((length) => `${length}px`);
  const looks = { class: classes("room", isHere && "here"), style: { left, top } };
  const name = html`<span>${room.name}</span>`;
  if (room.command) return html`<${Action} game=${game} command=${room.command} ...${looks}>${name}<//>`;
  return html`<div ...${looks} title=${room.name} aria-hidden="true">${name}</div>`;
}

function Drawing({ game, map: { rooms, links, here } }) {
  const frame = useRef();
  const width = (Math.max(...rooms.map(({ x }) => x)) + 1) * WIDE;
  const height = (Math.max(...rooms.map(({ y }) => y)) + 1) * TALL;
  useLayoutEffect(() => {
    const box = frame.current;
    const [x, y] = centre(rooms[here] ?? rooms[0]);
    const observer = new ResizeObserver(() => box.scrollTo(x - box.clientWidth / 2, y - box.clientHeight / 2));
    observer.observe(box);
    return () => observer.disconnect();
  }, [rooms, here]);
  return html`
    <div class="map" ref=${frame} tabindex="0" role="group" aria-label="The map, drawn">
      <div style=${{ width: `${width}px`, height: `${height}px` }}>
        <svg width=${width} height=${height} aria-hidden="true">
          ${links.map(({ source, target, is_hidden: isHidden, is_locked: isLocked }) => html`
            <path class=${classes((isHidden || isLocked) && "barred")}
              d=${`M${centre(rooms[Math.min(source, target)])}L${centre(rooms[Math.max(source, target)])}`} />`)}
        </svg>
        ${rooms.map((room, index) => html`<${Room} game=${game} room=${room} isHere=${index === here} />`)}
      </div>
    </div>`;
}

function Listing({ map: { rooms, links, here } }) {
  const way = (link) =>
    `${link.name} to ${rooms[link.target].name}${link.is_locked ? " (locked)" : ""}${link.is_hidden ? " (hidden)" : ""}`;
  const waysFrom = (index) => links.filter(({ source }) => source === index).map(way).join("; ") || "no exits";
  return html`
    <details>
      <summary>As a list</summary>
      <ul class="listing">
        ${rooms.map(({ name }, index) => html`<li><b>${name}</b>${index === here && " (you are here)"}: ${waysFrom(index)}.</li>`)}
      </ul>
    </details>`;
}

export function MapPanel({ game }) {
  const map = game.panels.Map;
  if (!map?.rooms.length) return html`<${Nothing} title="Uncharted">There is no map of this place.<//>`;
  return html`
    <${Part} title=${map.dream}>
      <${Drawing} game=${game} map=${map} />
      <p class="note">${map.rooms.length > 1 ? "North is up. Choose a room next door to go there." : "This Dream is one room."}</p>
      <${Listing} map=${map} />
    <//>`;
}
