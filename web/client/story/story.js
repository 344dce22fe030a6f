// A conversation, of which only a stretch is in the page at a time.

import { Icon } from "../controls.js";
import { isOriginal, STORY } from "../game/conversations.js";
import { preferences } from "../preferences.js";
import { classes, html, useEffect, useLayoutEffect, useRedraw, useRef } from "../ui.js";
import { Block, canDraw } from "./blocks.js";
import { countAbove, nextPart } from "./stretch.js";

const STEP = 150;
const MOST_DRAWN = 3 * STEP;
const NEAR_THE_END = 40;
const ABOVE_THE_NEWS = 72;
const A_SCREENFUL = 20;
// Far enough that a slow link has answered before the reader gets there.
const NEAR_AN_EDGE = 4000;

const EMPTY = {
  story: () => ["The page is blank", "The story will be here in a moment."],
  scene: (name) => [name, "Nothing is written yet. The others read each post whenever they next look in."],
  page: (name) => [`You and ${name}`, "Pages are private and out of character. One to someone offline is kept for them."],
  channel: (name) => [`${name} is quiet`, "What you write here reaches everyone on the channel, wherever they are."],
};

const sizeOf = (box) => `${box.clientHeight} ${box.scrollHeight}`;
const isAtEnd = (box) => box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_THE_END;

function Empty({ conversation: { kind, label, listing, isLoaded } }) {
  if (kind === "scene" && !(listing && isLoaded)) return listing && html`<p class="empty">Fetching the scene…</p>`;
  const [title, text] = EMPTY[kind](label);
  return html`<div class="empty"><${Icon} name=${kind} /><h2>${title}</h2><p>${text}</p></div>`;
}

const Pending = ({ letter, isLive }) => html`
  <div class="pending"><p dir="auto">${letter.preview}</p><small>${isLive ? "Sending…" : "Waiting for the link…"}</small></div>`;

/**
 * A position is null at the end. Otherwise `first` is the key of the first entry drawn, and the entry
 * `anchor` is held `offset` pixels below the top, whatever is put in above it. One that `isAtNews` is yet
 * to be worked out: at the entry `from`, or else at the first unread post.
 */
function positionOfNews(conversation) {
  const { entries, position: { from } } = conversation;
  const index = from ? entries.findIndex(({ key }) => key === from) : conversation.indexOf(conversation.newFrom);
  if (index < 0) return null;
  return { first: entries[Math.max(0, index - A_SCREENFUL)].key, anchor: entries[index].key, offset: ABOVE_THE_NEWS };
}

export function Story({ game, conversation, docked }) {
  const { entries, key, kind, label, count, newFrom, hasLater } = conversation;
  const scroller = useRef();
  const size = useRef("");
  const lastTop = useRef(0);
  // Below 0 if the reader last scrolled back, and above if on.
  const heading = useRef(0);
  const lastDrawn = useRef([]);
  const fetched = useRef();
  const redraw = useRedraw();
  if (conversation.position?.isAtNews && game.isInSight) conversation.position = positionOfNews(conversation);

  const { position } = conversation;
  const from = Math.max(0, position?.first ? entries.findLastIndex((one) => one.key === position.first) : entries.length - STEP);
  const to = Math.min(entries.length, from + MOST_DRAWN);
  // The very top is no entry's key, so that what is fetched above it is drawn at once.
  const firstDrawn = from ? entries[from].key : -1;
  const isDocked = (block) => block.question && docked.some(({ id }) => id === block.question);
  const anchored = position?.anchor ? entries.findLastIndex((one) => one.key === position.anchor) : -1;
  const focus = anchored >= from && anchored < to ? anchored : to - 1;
  const [start, end] = nextPart(entries, { from, to, focus, last: lastDrawn.current });
  lastDrawn.current = [entries[start]?.key, entries[end - 1]?.key];
  const isFilling = start > from || end < to;
  const drawn = entries.slice(start, end).filter((block) => canDraw(block) && !isDocked(block));
  const nodes = () => [...scroller.current.querySelectorAll(".entry")];

  /** Hold the entry at the top of the screen where it is. */
  function hold(first) {
    const { scrollTop } = scroller.current;
    const all = nodes();
    const index = countAbove(all, scrollTop);
    conversation.position = { first, anchor: drawn[index]?.key, offset: all[index]?.offsetTop - scrollTop };
  }

  /** Mark what is on the screen as read, and from the end follow whatever comes. */
  function look() {
    const box = scroller.current;
    if (!game.isInSight || conversation.position?.isAtNews || (kind === "scene" && !conversation.isLoaded)) return;
    const hasReadAll = !conversation.position || (isAtEnd(box) && end === conversation.entries.length && !conversation.hasLater);
    const all = hasReadAll ? [] : nodes();
    const seen = hasReadAll ? drawn : drawn.slice(0, countAbove(all, box.scrollTop + box.clientHeight));
    const lastSeen = (test) => seen.findLast((block, index) => test(block) && (hasReadAll || all[index].offsetParent));
    const [post, news] = [lastSeen(isOriginal), lastSeen(({ type, place }) => type === "notice" && place)];
    if (post) game.markRead(conversation, post);
    if (news) game.markNewsRead(news);
    if (hasReadAll && conversation.position) toEnd();
  }

  function keepPlace() {
    const box = scroller.current;
    if (!box?.clientHeight) return;
    const { anchor, offset } = conversation.position ?? {};
    const node = anchor && nodes()[drawn.findIndex((block) => block.key === anchor)];
    if (!conversation.position) box.scrollTop = box.scrollHeight;
    else if (node?.offsetParent && Math.abs(node.offsetTop - offset - box.scrollTop) > 1) box.scrollTop = node.offsetTop - offset;
    size.current = sizeOf(box);
    lastTop.current = box.scrollTop;
    look();
    turnAtEdges(box);
  }
  const onResize = useRef();
  onResize.current = keepPlace;
  useLayoutEffect(keepPlace);
  useLayoutEffect(() => {
    const frame = isFilling && requestAnimationFrame(redraw);
    return () => cancelAnimationFrame(frame);
  });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => onResize.current());
    observer.observe(scroller.current);
    observer.observe(scroller.current.firstChild);
    return () => observer.disconnect();
  }, []);

  // A short conversation is filled unasked, so that no button offers a past which is not there.
  const isShort = entries.length <= STEP && entries.filter(isOriginal).length < A_SCREENFUL;
  const toFill = isShort && entries.find((entry) => conversation.hasGapBefore(entry))?.place;
  useEffect(() => {
    if (toFill) game.signal("Earlier", { place: toFill });
  }, [toFill, game.status]);

  function toEnd() {
    conversation.position = null;
    redraw();
    game.scenes.keepUp();
  }

  function onScroll() {
    const box = scroller.current;
    const was = conversation.position;
    // The browser's own scrolling, as the page changes size, is no wish to read back.
    if (!box.clientHeight || sizeOf(box) !== size.current || was?.isAtNews || (!was && isAtEnd(box))) return;
    if (box.scrollTop === lastTop.current) return;
    heading.current = box.scrollTop - lastTop.current;
    lastTop.current = box.scrollTop;
    hold(firstDrawn);
    look();
    if (!was) redraw();
    turnAtEdges(box);
  }

  /** A slow scene is read from end to end by scrolling alone. */
  function turnAtEdges({ scrollTop, scrollHeight, clientHeight }) {
    if (kind !== "scene" || !conversation.position?.anchor) return;
    const canReadOn = end === to && (to < entries.length || hasLater);
    if (heading.current < 0 && start === from && scrollTop < NEAR_AN_EDGE) readBack();
    if (heading.current > 0 && canReadOn && scrollHeight - scrollTop - clientHeight < NEAR_AN_EDGE) readOn();
  }

  function readBack() {
    if (from > 0) return turn(-STEP);
    const gap = entries.find((entry) => conversation.hasGapBefore(entry));
    if (!gap || gap === fetched.current || game.status !== "live") return;
    fetched.current = gap;
    game.signal("Earlier", { place: gap.place });
  }

  const readOn = () => (to < entries.length ? turn(STEP) : game.scenes.readOn(conversation));

  function turn(step) {
    hold(entries[Math.max(0, from + step)].key);
    redraw();
  }

  function fetchEarlier(block) {
    if (game.status !== "live") return game.warn("You are not connected, so earlier posts cannot be fetched.");
    fetched.current = block;
    const node = nodes()[drawn.indexOf(block)];
    conversation.position = { first: firstDrawn, anchor: block.key, offset: node.offsetTop - scroller.current.scrollTop };
    game.signal("Earlier", { place: block.place });
  }

  const draw = (block) => [
    conversation.hasGapBefore(block) && block.place !== toFill && html`
      <button key=${`earlier ${block.key}`} class="turn" onClick=${() => fetchEarlier(block)}>Read earlier</button>`,
    block.id === newFrom && isOriginal(block) && html`<p key="news" class="new-from-here">New from here</p>`,
    html`<${Block} key=${block.key} block=${block} isInItsTab=${["page", "channel"].includes(kind)} isMine=${block.author === game.character} />`,
  ].filter(Boolean);
  const pending = game.outbox.letters.filter((letter) => letter.preview && letter.from === key);
  const looks = classes(
    "leaves", `size-${preferences.size}`,
    !preferences.showsOoc && "without-ooc", (preferences.showsTimes || key !== STORY) && "with-times",
  );
  return html`
    <div class="reading">
      <section id="story" ref=${scroller} tabindex="0" aria-label=${label} data-filling=${isFilling} onScroll=${onScroll}>
        <div class=${looks}>
          ${from > 0 && html`<button class="turn" onClick=${() => turn(-STEP)}>Read earlier</button>`}
          ${drawn.flatMap(draw)}
          ${(to < entries.length || hasLater) && html`<button class="turn" onClick=${readOn}>Read on</button>`}
          ${pending.map((letter) => html`<${Pending} key=${letter.id} letter=${letter} isLive=${game.status === "live"} />`)}
          ${!entries.length && !pending.length && html`<${Empty} conversation=${conversation} />`}
        </div>
      </section>
      ${position && html`
        <button class="to-end" onClick=${toEnd}>
          <${Icon} name="down" />${count > 0 ? `${count.toLocaleString("en")} new` : "Latest"}
        </button>`}
    </div>`;
}
