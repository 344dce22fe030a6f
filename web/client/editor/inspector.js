// Beside the map: a room with all that it holds, or the form of one thing in it.

import { Icon } from "../controls.js";
import { capital, html, useLayoutEffect, useRef } from "../ui.js";
import { Form } from "./form.js";
import { isNew, KINDS } from "./kinds.js";
import { roomAt } from "./workshop.js";

const Unsaved = () => html`<i class="due" title="Not saved" /><span class="unseen">, not saved</span>`;

function Shelf({ workshop, kind }) {
  const { at: { room }, listing, drafts } = workshop;
  const { shelf, noun } = KINDS[kind];
  const add = (as, text, label) => html`
    <button class="quiet add" aria-label=${label} onClick=${() => workshop.open({ room, kind: as, name: "" })}><${Icon} name="plus" />${text}</button>`;
  return html`
    <div class="shelf" role="group" aria-label=${shelf}>
      <h4 class="label">${shelf}</h4>
      <div class="buttons">
        ${listing.filter((one) => one.kind === kind).map(({ name, to }) => html`
          <button key=${name} onClick=${() => workshop.open({ room, kind, name })}>
            <span><bdi>${name}</bdi>${kind === "exit" && html` <small>to <bdi>${workshop.room(to)?.name ?? "another Dream"}</bdi></small>`}</span>
            ${drafts.get({ room, kind, name }) && html`<${Unsaved} />`}
          </button>`)}
        ${kind === "exit" ? [add("dig", "New room"), add("join", "Join a room")] : add(kind, "Add", `Add ${/^[aeiouN]/.test(noun) ? "an" : "a"} ${noun}`)}
      </div>
    </div>`;
}

function Delete({ workshop, label }) {
  const { at: { kind, name }, part } = workshop;
  const remove = () => workshop.send("delete", { kind, name, stamp: part.stamp });
  return html`<button type="button" class="quiet delete" aria-disabled=${!workshop.isReady} onClick=${remove}>${label}</button>`;
}

function Room({ workshop, name }) {
  const { game, at, outline, part } = workshop;
  const [isEntry, isHere] = [outline.entry === at.room, game.panels.Room?.name === name];
  const notes = [isEntry && "visitors arrive here", isHere && "you stand here"].filter(Boolean);
  return html`
    <h3 tabindex="-1"><bdi>${name}</bdi></h3>
    <p class="note">${capital(notes.join(", and "))}</p>
    <${Form} workshop=${workshop} />
    ${part?.fields && html`
      ${Object.keys(KINDS).filter((kind) => KINDS[kind].shelf).map((kind) => html`<${Shelf} workshop=${workshop} kind=${kind} />`)}
      <div class="buttons last">
        ${!isHere && html`<button onClick=${() => game.act(`room go ${name}`)}>Stand here</button>`}
        ${!isEntry && html`
          <button onClick=${() => workshop.send("entry")}>Make it the entry</button>
          <${Delete} workshop=${workshop} label="Delete the room" />`}
      </div>`}`;
}

function Thing({ workshop, roomName }) {
  const { at, part } = workshop;
  const { noun, title = `A new ${noun}`, about } = KINDS[at.kind];
  return html`
    <button class="link up" onClick=${() => workshop.open(roomAt(at.room))}><${Icon} name="back" /><span class="unseen">Back to </span><bdi>${roomName}</bdi></button>
    <h3 tabindex="-1">${isNew(at) ? title : html`<bdi>${at.name}</bdi> <small>${noun}</small>`}</h3>
    <p class="note">${about}</p>
    <${Form} workshop=${workshop}>${!isNew(at) && part?.fields && html`<${Delete} workshop=${workshop} label="Delete" />`}<//>`;
}

export function Inspector({ workshop }) {
  const box = useRef();
  const { at, drafts } = workshop;
  const key = JSON.stringify([at.room, at.kind, at.name]);
  const name = workshop.room(at.room)?.name ?? workshop.part?.fields?.name ?? "";
  const others = drafts.all.filter((draft) => draft !== drafts.get(at));
  useLayoutEffect(() => {
    box.current.scrollTo(0, 0);
    if (!document.activeElement.matches(".editor :is(.room, select, input)")) box.current.querySelector("h3").focus({ preventScroll: true });
  }, [key]);
  return html`
    <section class="inspector" ref=${box} tabindex="-1" aria-label="The chosen room">
      ${others.length > 0 && html`
        <p class="links note unsaved">Not saved: ${others.map((draft) => html`
          <button class="link" onClick=${() => workshop.open(draft.at)}><bdi>${draft.label}</bdi></button>`)}</p>`}
      ${at.kind === "room" ? html`<${Room} key=${key} workshop=${workshop} name=${name} />`
        : html`<${Thing} key=${key} workshop=${workshop} roomName=${name || "The map"} />`}
    </section>`;
}
