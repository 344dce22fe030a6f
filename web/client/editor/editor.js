// The editor of Dreams. Nothing in this folder is fetched until a builder opens it.

import { Icon, IconButton } from "../controls.js";
import { unreadIn } from "../game/conversations.js";
import { classes, html, useLayoutEffect, useMemo, useRef } from "../ui.js";
import { Board } from "./board.js";
import { Inspector } from "./inspector.js";
import { roomAt, Workshop } from "./workshop.js";

await new Promise((onload, onerror) => {
  const href = new URL("editor.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
});

function takeUp(game) {
  const dream = game.panels.Map?.site?.dream;
  if (game.workshop?.dream !== dream || !dream) game.workshop = new Workshop(game, dream);
  game.workshop.drafts.load();
  game.workshop.askAfresh();
  game.workshop.news = null;
  return game.workshop;
}

function Finder({ workshop }) {
  const options = useMemo(() => [...workshop.outline.rooms].sort((one, other) => one.name.localeCompare(other.name))
    .map(({ key, name }) => html`<option key=${key} value=${key}>${name}</option>`), [workshop.outline]);
  return html`
    <select aria-label="Find a room" value=${workshop.at.room} onChange=${({ target }) => workshop.open(roomAt(target.value))}>${options}</select>`;
}

const Shut = ({ drafts }) => html`
  <section class="inspector shut">
    <h3>You can no longer build here</h3>
    <p class="note">You have left this Dream, or it is no longer shared with you.${drafts.length > 0 && " This is what you had not saved."}</p>
    ${drafts.map(({ label, now }) => html`
      <label>${label}<textarea readonly rows="5" value=${Object.values(now).filter((one) => typeof one === "string").join("\n\n")} /></label>`)}
  </section>`;

export function Editor({ game, onClose }) {
  const dialog = useRef();
  const workshop = useMemo(() => takeUp(game), []);
  const title = useMemo(() => game.panels.Map?.dream, []);
  const { site, outline, at } = workshop;
  useLayoutEffect(() => {
    dialog.current.showModal();
    dialog.current.querySelector(".inspector h3")?.focus();
  }, []);
  useLayoutEffect(() => workshop.keepUp());

  function onKeyDown(event) {
    if (event.key !== "Escape" || event.isComposing) return;
    event.stopPropagation();
    if (!site || !at || at.kind === "room") return;
    event.preventDefault();
    workshop.open(roomAt(at.room));
  }

  const news = game.status === "live" ? workshop.news : { text: "You are not connected. Keep writing: your words are safe here.", isRefusal: true };
  const waiting = unreadIn(game.conversations.listed) + (game.panels.Questions?.questions.length ?? 0);
  const undo = () => site.undo && workshop.send("undo", { stamp: site.step });
  return html`
    <dialog ref=${dialog} class=${classes("editor", at && at.kind !== "room" && "in-form")} aria-label=${`Building ${title}`}
      onClose=${onClose} onKeyDown=${onKeyDown}>
      <header>
        <h2><bdi>${title}</bdi></h2>
        ${site && outline && html`
          <${Finder} workshop=${workshop} />
          <${IconButton} icon="undo" label=${site.undo ? `Undo: ${site.undo}` : "Nothing to undo"}
            aria-disabled=${!site.undo || !workshop.isReady} onClick=${undo} />`}
        <button class="done" onClick=${() => dialog.current.close()}>
          <${Icon} name="story" />Done${waiting > 0 && html`<span class="count">${waiting}<span class="unseen"> waiting</span></span>`}
        </button>
      </header>
      ${!site ? html`<${Shut} drafts=${workshop.drafts.all} />` : outline && html`
        <${Board} workshop=${workshop} />
        <${Inspector} workshop=${workshop} />`}
      <p class=${classes("tidings", news && (news.isRefusal ? "mistake" : "sound"))} role="status">
        ${news?.text ?? (site && html`<span>${outline ? "Choose a + to add a room. Drag from the chosen room to another to join them." : "Drawing the map…"}</span>`)}
      </p>
    </dialog>`;
}
