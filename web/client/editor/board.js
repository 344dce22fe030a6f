// The editor's map. A click on an empty square digs a room, and a drag from one room to another joins them.

import { Icon } from "../controls.js";
import { Lines } from "../panels/lines.js";
import { classes, html, useLayoutEffect, useMemo, useRef } from "../ui.js";
import { roomAt } from "./workshop.js";

const [WIDE, TALL] = [120, 88];
const DRAG_FROM = 8;
const COMPASS = {
  north: [0, -1], east: [1, 0], south: [0, 1], west: [-1, 0],
  northeast: [1, -1], southeast: [1, 1], southwest: [-1, 1], northwest: [-1, -1],
};
const ARROWS = { ArrowUp: "north", ArrowRight: "east", ArrowDown: "south", ArrowLeft: "west" };

// There is a margin of one square all round, to dig into.
const centre = ({ x, y }) => [(x + 1.5) * WIDE, (y + 1.5) * TALL];
const placed = (square) => ({ left: `${centre(square)[0]}px`, top: `${centre(square)[1]}px` });
const beside = ({ x, y }, way) => ({ x: x + COMPASS[way][0], y: y + COMPASS[way][1] });
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const least = (all, cost) => all.reduce((best, one) => (cost(one) < cost(best) ? one : best), all[0]);
const toward = (from, to) =>
  Object.keys(COMPASS).find((way) => COMPASS[way][0] === Math.sign(to.x - from.x) && COMPASS[way][1] === Math.sign(to.y - from.y));
const ways = (from, to) => ({ there: toward(from, to), back: toward(to, from) });

/** The nearest room on that side, and the straightest of those. */
function nextRoom(rooms, from, way) {
  const [east, south] = COMPASS[way];
  const ahead = ({ x, y }) => (x - from.x) * east + (y - from.y) * south;
  const aside = ({ x, y }) => Math.abs((x - from.x) * south - (y - from.y) * east);
  return least(rooms.filter((room) => ahead(room) > 0), (room) => ahead(room) + 2 * aside(room));
}

export function Board({ workshop }) {
  const [frame, sheet, thread, drag] = [useRef(), useRef(), useRef(), useRef(null)];
  const { outline, at, drafts, listing } = workshop;
  const { rooms, entry } = outline;
  const chosen = workshop.room(at.room);
  const underfoot = workshop.game.panels.Room?.name;
  const drafted = drafts.all.map((draft) => draft.at.room);
  const roomOn = (square) => rooms.find((room) => distance(room, square) === 0);

  function dig(from, square) {
    const preset = ways(from, square);
    workshop.open({ room: from.key, kind: "dig", name: preset.there, preset });
  }

  function pointOf({ clientX, clientY }) {
    const { left, top } = sheet.current.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  function squareOf(event) {
    const [x, y] = pointOf(event);
    return { x: Math.floor(x / WIDE) - 1, y: Math.floor(y / TALL) - 1 };
  }

  function onClick(event) {
    if (drag.current?.hasMoved) return;
    const { key, way } = event.target.closest("button")?.dataset ?? {};
    if (way) return dig(chosen, beside(chosen, way));
    const square = squareOf(event);
    const room = key ? workshop.room(key) : roomOn(square);
    if (room) workshop.open(roomAt(room.key));
    else dig(chosen && distance(chosen, square) < 2 ? chosen : least(rooms, (one) => distance(one, square)), square);
    // By the keyboard, Enter leads on into the form.
    if (key && !event.detail) document.querySelector(".inspector h3").focus();
  }

  function onPointerDown(event) {
    const from = workshop.room(event.target.closest(".room")?.dataset.key);
    const { scrollLeft, scrollTop } = frame.current;
    // A finger scrolls the map by itself, from anywhere but the chosen room.
    const isDrag = event.button === 0 && (event.pointerType === "mouse" || (from && from === chosen));
    drag.current = isDrag ? { from, x: event.clientX, y: event.clientY, scrollLeft, scrollTop } : null;
  }

  function onPointerMove(event) {
    const held = drag.current;
    if (!held || held.isOver || !event.buttons) return;
    if (!held.hasMoved && Math.hypot(event.clientX - held.x, event.clientY - held.y) < DRAG_FROM) return;
    held.hasMoved = true;
    sheet.current.setPointerCapture(event.pointerId);
    if (held.from) thread.current.setAttribute("d", `M${centre(held.from)}L${pointOf(event)}`);
    else frame.current.scrollTo(held.scrollLeft + held.x - event.clientX, held.scrollTop + held.y - event.clientY);
  }

  function onPointerUp(event) {
    const held = drag.current;
    if (!held) return;
    held.isOver = true;
    // Once the click that ends a drag has gone by.
    setTimeout(() => drag.current === held && (drag.current = null));
    thread.current.removeAttribute("d");
    if (!held.hasMoved || !held.from || event.type === "pointercancel") return;
    const square = squareOf(event);
    const to = roomOn(square);
    if (!to) dig(held.from, square);
    else if (to !== held.from) workshop.open({ room: held.from.key, kind: "join", name: to.key, preset: { to: to.key, ...ways(held.from, to) } });
  }

  function onKeyDown(event) {
    const from = workshop.room(event.target.dataset.key);
    if (!from || !ARROWS[event.key]) return;
    event.preventDefault();
    const next = nextRoom(rooms, from, ARROWS[event.key]);
    if (!next) return;
    sheet.current.querySelector(`[data-key="${next.key}"]`).focus();
    workshop.open(roomAt(next.key));
  }

  const squares = chosen ? `${chosen.key} ${chosen.x} ${chosen.y}` : "";
  useLayoutEffect(() => {
    const box = frame.current;
    function bringIntoView() {
      const [x, y] = centre(chosen);
      const isInView = (middle, start, length, square) => middle - square > start && middle + square < start + length;
      if (!isInView(x, box.scrollLeft, box.clientWidth, WIDE * 1.3)) box.scrollLeft = x - box.clientWidth / 2;
      if (!isInView(y, box.scrollTop, box.clientHeight, TALL * 1.3)) box.scrollTop = y - box.clientHeight / 2;
    }
    const observer = new ResizeObserver(bringIntoView);
    if (chosen) observer.observe(box);
    return () => observer.disconnect();
  }, [squares]);

  // Typing in a form draws neither of these again.
  const lines = useMemo(() => {
    const links = outline.links.map(([source, target, course, isBarred]) => ({ source, target, course, is_locked: isBarred }));
    return html`<${Lines} links=${links} centre=${(index) => centre(rooms[index])} around=${rooms.indexOf(chosen)} />`;
  }, [outline, chosen]);
  const buttons = useMemo(() => rooms.map((room) => html`
    <button key=${room.key} data-key=${room.key} title=${room.name} style=${placed(room)} aria-pressed=${room === chosen}
      class=${classes("room", room === chosen && "here")} tabindex=${room === (chosen ?? rooms[0]) ? 0 : -1}>
      <span>${room.name}</span>
      ${(room.key === entry || room.name === underfoot) && html`<small aria-hidden="true">${room.name === underfoot ? "you" : "entry"}</small>`}
      ${drafted.includes(room.key) && html`<i class="due" />`}
    </button>`), [outline, chosen, underfoot, String(drafted)]);

  const isFree = (way) => !roomOn(beside(chosen, way)) && !listing.some(({ kind, name }) => kind === "exit" && name.toLowerCase() === way);
  const [width, height] = [(Math.max(...rooms.map(({ x }) => x)) + 3) * WIDE, (Math.max(...rooms.map(({ y }) => y)) + 3) * TALL];
  return html`
    <div class="map board" ref=${frame} role="group" aria-label="The map. The arrow keys move from room to room.">
      <div ref=${sheet} style=${{ width: `${width}px`, height: `${height}px` }} onClick=${onClick} onKeyDown=${onKeyDown}
        onPointerDown=${onPointerDown} onPointerMove=${onPointerMove} onPointerUp=${onPointerUp} onPointerCancel=${onPointerUp}>
        <svg width=${width} height=${height} aria-hidden="true">${lines}<path class="thread" ref=${thread} /></svg>
        ${buttons}
        ${chosen && Object.keys(COMPASS).filter(isFree).map((way) => html`
          <button key=${way} data-way=${way} style=${placed(beside(chosen, way))} title=${`Add a room to the ${way}`}
            class=${classes("plot", at.kind === "dig" && at.name === way && "dug")}><${Icon} name="plus" /></button>`)}
      </div>
    </div>`;
}
