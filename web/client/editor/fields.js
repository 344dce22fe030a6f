// The fields of the editor's forms.

import { classes, html, useEffect, useRef } from "../ui.js";

const CHECK_AFTER = 350;

/** The numbered lines lie under the text, and wrap as it does. */
function CueText({ workshop, label, value, ...rest }) {
  const box = useRef();
  const isWritten = Boolean(value.trim());
  const mistakes = (isWritten && workshop.mistakes) || [];
  const faults = mistakes.filter((one) => !one.is_doubt);
  const lines = value.split("\n");
  useEffect(() => {
    if (!isWritten) workshop.mistakes = null;
    const timer = isWritten && setTimeout(() => workshop.checkCue(value), CHECK_AFTER);
    return () => clearTimeout(timer);
  }, [value, workshop.site?.step, workshop.game.status]);

  function goTo(line) {
    const start = lines.slice(0, Math.max(0, line - 1)).reduce((sum, one) => sum + one.length + 1, 0);
    box.current.focus();
    box.current.setSelectionRange(start, start);
  }

  return html`
    <label for="cue-text">${label}</label>
    <div class="script">
      <div aria-hidden="true">
        ${lines.map((text, index) => html`<p class=${classes(faults.some(({ line }) => line === index + 1) && "wrong")}>${text}</p>`)}
      </div>
      <textarea id="cue-text" ref=${box} value=${value} autocapitalize="off" aria-describedby="mistakes"
        aria-invalid=${faults.length > 0} ...${rest} />
    </div>
    <div id="mistakes" role="status">
      ${mistakes.map(({ line, text, is_doubt: isDoubt }) => html`
        <p class=${isDoubt ? "note" : "mistake"}>${line > 0 && html`<button type="button" class="link" onClick=${() => goTo(line)}>Line ${line}</button>: `}${text}</p>`)}
      ${isWritten && workshop.mistakes?.length === 0 && html`<p class="sound">No mistakes.</p>`}
    </div>
    ${!isWritten && html`
      <p class="links note">Start from: ${Object.entries(workshop.examples).map(([what, text]) => html`
        <button type="button" class="link" onClick=${() => { rest.onInput({ target: { value: text } }); box.current.focus(); }}>${what}</button>`)}</p>`}
    <p class="note"><a href="/help/cues" target="_blank">How to write a cue</a></p>`;
}

export function optionsOf(workshop, { type, options }, value) {
  if (type !== "room") return options && Object.entries(options);
  const others = workshop.outline.rooms.filter(({ key }) => key !== workshop.at.room || key === value);
  const rooms = others.map(({ key, name }) => [key, name]).sort(([, one], [, other]) => one.localeCompare(other));
  const none = value ? "A deleted room" : workshop.at.kind === "exit" ? "Another Dream" : "Choose a room";
  return rooms.some(([key]) => key === value) ? rooms : [[value, none], ...rooms];
}

export function Field({ workshop, field, value, onChange }) {
  const { key, label, type, required, placeholder } = field;
  // The answer to a step clears its draft, so nothing may be typed meanwhile.
  const readOnly = Boolean(workshop.pending);
  const onInput = ({ target }) => (workshop.pending ? workshop.game.changed() : onChange(type === "toggle" ? target.checked : target.value));
  const common = { name: key, value, required, placeholder, readOnly, onInput };
  if (type === "cue") return html`<${CueText} workshop=${workshop} label=${label} ...${common} />`;
  if (type === "toggle") {
    return html`<label class="setting">${label}<input type="checkbox" role="switch" checked=${value} onInput=${onInput} /></label>`;
  }
  const options = optionsOf(workshop, field, value);
  const id = `field-${key}`;
  return html`
    <label for=${id}>${label}</label>
    ${options ? html`<select id=${id} ...${common}>${options.map(([one, text]) => html`<option key=${one} value=${one}>${text}</option>`)}</select>`
      : type === "prose" ? html`<textarea id=${id} dir="auto" rows="5" ...${common} />`
      : html`<input id=${id} dir="auto" autocomplete="off" autocapitalize="off" ...${common} />`}`;
}
