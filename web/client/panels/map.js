// The Dream's map, drawn and as a list.

import { IconButton } from "../controls.js";
import { classes, html, useLayoutEffect, useRef, useState } from "../ui.js";
import { Lines, STAIRS } from "./lines.js";
import { Nothing, Part, Way } from "./parts.js";

const [WIDEST, NARROWEST, TALL] = [112, 76, 78];

/** All the columns if they fit. If not, an odd number of whole ones, so that the edge cuts no room in two. */
function columnWidth(space, columns) {
  if (space / columns >= NARROWEST) return Math.min(WIDEST, Math.floor(space / columns));
  const fitting = Math.floor(space / NARROWEST);
  return Math.floor(space / Math.max(1, fitting - 1 + (fitting % 2))) || WIDEST;
}

function Room({ game, room, at: [left, top], way, isHere }) {
  const looks = { class: classes("room", isHere && "here"), style: { left: `${left}px`, top: `${top}px` } };
  const name = html`<span>${room.name}</span>`;
  if (!room.command) return html`<div ...${looks} title=${room.name} aria-hidden="true">${name}</div>`;
  return html`
    <${Way} game=${game} command=${room.command} ...${looks}>
      ${name}${way && way.course !== "compass" && html`<small aria-hidden="true">${STAIRS[way.course]} ${way.name}</small>`}
    <//>`;
}

function Drawing({ game, map: { rooms, links, here }, onOverflow }) {
  const frame = useRef();
  const [[space, depth], setSpace] = useState([0, 0]);
  const columns = Math.max(...rooms.map(({ x }) => x)) + 1;
  const wide = columnWidth(space, columns);
  const [width, height] = [columns * wide, (Math.max(...rooms.map(({ y }) => y)) + 1) * TALL];
  const centre = (index) => [(rooms[index].x + 0.5) * wide, (rooms[index].y + 0.5) * TALL];
  const ways = new Map(links.filter(({ source }) => source === here).reverse().map((link) => [link.target, link]));
  useLayoutEffect(() => {
    const box = frame.current;
    const observer = new ResizeObserver(() => requestAnimationFrame(() => setSpace([box.clientWidth, box.clientHeight])));
    observer.observe(box);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    const [x, y] = centre(here);
    frame.current.scrollTo(x - space / 2, y - depth / 2);
    if (space) onOverflow?.(width > space || height > depth);
  }, [rooms, here, space, depth]);
  return html`
    <div class="map" ref=${frame} tabindex="0" role="group" aria-label="The map, drawn">
      <div style=${{ width: `${width}px`, height: `${height}px`, "--column": `${wide}px` }}>
        <svg width=${width} height=${height} aria-hidden="true"><${Lines} links=${links} centre=${centre} around=${here} /></svg>
        ${rooms.map((room, index) => html`
          <${Room} game=${game} room=${room} at=${centre(index)} way=${ways.get(index)} isHere=${index === here} />`)}
      </div>
    </div>`;
}

function Enlarged({ game, map, onClose }) {
  const dialog = useRef();
  useLayoutEffect(() => dialog.current.showModal(), []);
  return html`
    <dialog ref=${dialog} class="atlas settings" aria-label=${`Map of ${map.dream}`} onClose=${onClose}>
      <div class="top">
        <h2>${map.dream}</h2>
        <${IconButton} icon="close" label="Close" onClick=${() => dialog.current.close()} />
      </div>
      <${Drawing} game=${game} map=${map} />
    </dialog>`;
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
  const [overflows, setOverflows] = useState(false);
  const [isEnlarged, setEnlarged] = useState(false);
  if (!map?.rooms.length) return html`<${Nothing} title="Uncharted">There is no map of this place.<//>`;
  return html`
    <${Part} title=${map.dream}>
      <${Drawing} game=${game} map=${map} onOverflow=${setOverflows} />
      ${overflows && html`
        <p class="note">There is more than fits here. Scroll, or <button class="link" onClick=${() => setEnlarged(true)}>open it larger</button>.</p>`}
      <p class="note">${map.rooms.length > 1 ? "North is up, and rungs are stairs. Choose a room next door to go there." : "This Dream is one room."}</p>
      <${Listing} map=${map} />
      ${isEnlarged && html`<${Enlarged} game=${game} map=${map} onClose=${() => setEnlarged(false)} />`}
    <//>`;
}
