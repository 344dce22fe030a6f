// The open form: its fields over its draft, and what to do when another builder has got there first.

import { classes, html, useLayoutEffect, useRef, useState } from "../ui.js";
import { overtaken } from "./drafts.js";
import { Field, optionsOf } from "./fields.js";
import { blank, isNew, joins, KINDS } from "./kinds.js";

const PAIRS = [["up", "down"], ["down", "up"], ["in", "out"]];

function Theirs({ workshop, field, theirs, onTake }) {
  const shown = field.type === "toggle" ? (theirs ? "On" : "Off")
    : optionsOf(workshop, field, theirs)?.find(([key]) => key === theirs)[1] ?? theirs;
  function keepMine() {
    workshop.drafts.overrule(workshop.at, field.key, theirs);
    workshop.open(workshop.at);
  }
  return html`
    <div class="theirs-now" role="alert">
      <p><b>Someone changed this while you were writing.</b> Yours is above. Theirs is:</p>
      <blockquote dir="auto">${shown || "(nothing)"}</blockquote>
      <div class="buttons">
        <button type="button" onClick=${keepMine}>Keep mine</button>
        <button type="button" onClick=${onTake}>Drop mine for theirs</button>
      </div>
    </div>`;
}

/** It starts open if it holds anything, and is then the builder's to open and close. */
function Fold({ title, startsOpen, children }) {
  const [open] = useState(startsOpen);
  return html`<details open=${open}><summary>${title}</summary><div class="fields">${children}</div></details>`;
}

export function Form({ workshop, children }) {
  const form = useRef();
  const { at, part, drafts, game } = workshop;
  const { noun, fields, button = "Save" } = KINDS[at.kind];
  const draft = drafts.get(at);
  const isGone = Boolean(part && !part.fields);
  const stored = isNew(at) ? blank(at) : part?.fields ?? draft?.base;
  useLayoutEffect(() => {
    if (isNew(at)) form.current.querySelector(at.preset?.to ? "[name=there]" : "input, select").focus();
  }, []);
  if (!stored) {
    const why = isGone ? `This ${noun} has been renamed or deleted.` : game.status === "live" ? "" : "This will show once the link is back.";
    return html`<p class="note">${why}</p>`;
  }
  const values = { ...stored, ...draft?.now };
  const clashes = workshop.pending || isNew(at) ? [] : overtaken(draft, stored);
  const canBeRemade = isGone && Boolean(part.parts);

  function change(changes) {
    const room = workshop.room(at.room)?.name ?? "a deleted room";
    const label = at.kind === "room" ? stored.name : `${isNew(at) ? `a new ${noun}` : at.name} (${room})`;
    drafts.change(at, label, stored, changes);
    workshop.news = null;
    game.changed();
  }

  function save(event) {
    event.preventDefault();
    // A keystroke may have come since the form was drawn.
    const { base, now } = drafts.get(at) ?? {};
    if (clashes.length) return;
    if (joins(at)) workshop.send(at.kind, { now: { ...stored, ...now } });
    else if (isNew(at) || canBeRemade) workshop.send("save", { kind: at.kind, now: { ...stored, ...now } });
    else if (now) {
      const was = Object.fromEntries(Object.keys(now).map((key) => [key, base[key]]));
      workshop.send("save", { kind: at.kind, name: at.name, was, now });
    }
  }

  function discard() {
    if (!confirm("Throw away what you have typed here?")) return;
    drafts.put(at, null);
    workshop.open(at);
  }

  const draw = (field) => html`
    <div key=${field.key} class=${classes("entry-field", field.half && !clashes.includes(field.key) && "half")}>
      <${Field} workshop=${workshop} field=${field} value=${values[field.key]} onChange=${(value) => change({ [field.key]: value })} />
      ${clashes.includes(field.key) && html`
        <${Theirs} workshop=${workshop} field=${field} theirs=${stored[field.key]} onTake=${() => change({ [field.key]: stored[field.key] })} />`}
    </div>
    ${field.key === "back" && html`
      <p class="links note">Or: ${PAIRS.map(([there, back]) => html`
        <button type="button" class="link" onClick=${() => change({ there, back })}>${there} and ${back}</button>`)}</p>`}`;
  const under = (title) => fields.filter(({ fold }) => fold === title);
  const folds = [...new Set(fields.map(({ fold }) => fold).filter(Boolean))];
  const canSave = workshop.isReady && !clashes.length && (draft || joins(at)) && (!isGone || canBeRemade);
  const onKeyDown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && form.current.reportValidity() && save(event);
  return html`
    <form ref=${form} onSubmit=${save} onKeyDown=${onKeyDown}>
      ${isGone && html`
        <p class="theirs-now" role="alert">
          ${canBeRemade ? `This ${noun} has been renamed or deleted.` : "The room has been deleted, and Undo may bring it back."} Your words are still here.
        </p>`}
      <div class="fields">${under(undefined).map(draw)}</div>
      ${folds.map((title) => html`
        <${Fold} title=${title} startsOpen=${under(title).some(({ key }) => values[key])}>${under(title).map(draw)}<//>`)}
      <div class=${classes("buttons saving", draft && "due-now")}>
        <button class="primary" aria-disabled=${!canSave}>${canBeRemade ? "Save as new" : button}</button>
        ${draft && html`<button type="button" class="quiet" onClick=${discard}>Discard</button>`}
        ${children}
      </div>
      ${!drafts.isStored && html`<p class="mistake">This browser will not store your words, so save before you close the page.</p>`}
    </form>`;
}
