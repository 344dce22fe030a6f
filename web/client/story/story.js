// A conversation, of which only a stretch is in the page at a time.

import { Icon } from "../controls.js";
import { STORY } from "../game/conversations.js";
import { preferences } from "../preferences.js";
import { classes, html, useLayoutEffect, useRedraw, useRef } from "../ui.js";
import { Block } from "./blocks.js";

const STEP = 150;
const MOST_DRAWN = 3 * STEP;
const NEAR_THE_END = 40;

const EMPTY = {
  story: () => ["The page is blank", "The story will be here in a moment."],
  page: (name) => [`You and ${name}`, "Pages are private and out of character. One to someone offline is kept for them."],
  channel: (name) => [`${name} is quiet`, "What you write here reaches everyone on the channel, wherever they are."],
};

const sizeOf = (box) => `${box.clientHeight} ${box.scrollHeight}`;

function Empty({ conversation: { kind, name } }) {
  const [title, text] = EMPTY[kind](name);
  return html`<div class="empty"><${Icon} name=${kind === STORY ? "book" : kind} /><h2>${title}</h2><p>${text}</p></div>`;
}

export function Story({ conversation, sentCount, docked }) {
  const { entries, key, name } = conversation;
  const scroller = useRef();
  const redraw = useRedraw();
  // `first` is the key of the first entry drawn for someone reading back, and null at the end.
  const view = useRef({ first: null, lengthThen: 0, anchor: null, size: "", sentCount }).current;
  if (view.sentCount !== sentCount) Object.assign(view, { first: null, sentCount });

  const isFollowing = view.first === null;
  const from = Math.max(0, isFollowing ? entries.length - STEP : entries.findLastIndex((one) => one.key === view.first));
  const to = Math.min(entries.length, from + MOST_DRAWN);
  const unseen = entries.length - view.lengthThen;

  function keepPlace() {
    const box = scroller.current;
    if (view.first === null) box.scrollTop = box.scrollHeight;
    else if (view.anchor) box.scrollTop += view.anchor.node.getBoundingClientRect().top - view.anchor.top;
    Object.assign(view, { anchor: null, size: sizeOf(box) });
  }
  useLayoutEffect(keepPlace);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(keepPlace);
    observer.observe(scroller.current);
    observer.observe(scroller.current.firstChild);
    return () => observer.disconnect();
  }, []);

  function startAt(index) {
    if (view.first === null) view.lengthThen = entries.length;
    view.first = index === null ? null : entries[index].key;
    redraw();
  }

  function onScroll() {
    const { scrollTop, scrollHeight, clientHeight } = scroller.current;
    const isAtEnd = scrollHeight - scrollTop - clientHeight < NEAR_THE_END;
    if (view.first === null) {
      // The browser's own scrolling, as the page changes size, is no wish to read back.
      if (!isAtEnd && sizeOf(scroller.current) === view.size) startAt(from);
    } else if (isAtEnd && to === entries.length) startAt(null);
  }

  function turn(step) {
    const drawn = [...scroller.current.querySelectorAll(".entry")].filter((one) => one.offsetParent);
    const node = drawn.at(step < 0 ? 0 : -1);
    view.anchor = node && { node, top: node.getBoundingClientRect().top };
    scroller.current.focus({ preventScroll: true });
    startAt(Math.max(0, from + step));
  }

  const isDocked = (block) => block.question && docked.some(({ id }) => id === block.question);
  const looks = classes(
    "leaves", `size-${preferences.size}`,
    !preferences.showsOoc && "without-ooc", (preferences.showsTimes || key !== STORY) && "with-times",
  );
  return html`
    <div class="reading">
      <section id="story" ref=${scroller} tabindex="0" aria-label=${name} onScroll=${onScroll}>
        <div class=${looks}>
          ${from > 0 && html`<button class="turn" onClick=${() => turn(-STEP)}>Read earlier</button>`}
          ${entries.slice(from, to).filter((block) => !isDocked(block)).map((block) => html`
            <${Block} key=${block.key} block=${block} isInItsTab=${key !== STORY} />`)}
          ${to < entries.length && html`<button class="turn" onClick=${() => turn(STEP)}>Read on</button>`}
          ${!entries.length && html`<${Empty} conversation=${conversation} />`}
        </div>
      </section>
      ${!isFollowing && html`
        <button class="to-end" onClick=${() => { scroller.current.focus(); startAt(null); }}>
          <${Icon} name="down" />${unseen > 0 ? `${unseen.toLocaleString("en")} new` : "Latest"}
        </button>`}
    </div>`;
}
