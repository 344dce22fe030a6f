// Small parts that every screen uses.

import { html, tint, useState } from "./ui.js";

const ICONS = {
  story: "M12 6.5C10 5 7 4.5 4 5v13c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5V5c-3-.5-6 0-8 1.5zm0 0v13",
  scene: "M4 20 15 9m-8 8c-1-7 4-12 13-13-1 9-6 14-13 13z",
  inbox: "M4 13l2.5-8h11L20 13v6H4zm0 0h5a3 3 0 0 0 6 0h5",
  channel: "M10 4 8 20M16 4l-2 16M5 9h15M4 15h15",
  page: "M4 6h16v12H4zm0 1 8 6 8-6",
  settings: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  panels: "M4 5h16v14H4zm4 4.5h8m-8 5h5",
  close: "m6 6 12 12M18 6 6 18",
  down: "M12 5v14m-6-6 6 6 6-6",
  stop: "M8.5 3.5h7l5 5v7l-5 5h-7l-5-5v-7zm0 8.5h7",
  lock: "M6 11h12v9H6zm3 0V8a3 3 0 0 1 6 0v3",
  hourglass: "M7 4h10M7 20h10M8 4c0 6 8 10 8 16M16 4c0 6-8 10-8 16",
  plus: "M12 6v12M6 12h12",
  back: "m15 6-6 6 6 6",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  onward: "m9 6 6 6-6 6",
};

export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

export const IconButton = ({ icon, label, ...rest }) => html`
  <button type="button" class="quiet square" aria-label=${label} title=${label} ...${rest}>
    <${Icon} name=${icon} />
  </button>`;

export const Initial = ({ name }) => html`
  <span class="initial" style=${tint(name)} aria-hidden="true">
    ${[...name.replace(/^(an?|the) /, "")][0].toUpperCase()}
  </span>`;

/** One of a few, as radio buttons. `options` maps each value to its label. */
export const Switch = ({ label, options, value, onPick, onPoint }) => html`
  <div class="switch" role="radiogroup" aria-label=${label}>
    ${Object.entries(options).map(([option, text]) => html`
      <label key=${option}>
        <input type="radio" name=${label} checked=${option === value} onChange=${() => onPick(option)}
          onClick=${(event) => event.detail && onPoint?.()} />
        <span>${text}</span>
      </label>`)}
  </div>`;

/** A form of one field. It keeps its text after `onSend`, since the game may refuse it. */
export function Ask({ label, button, value = "", onType, onSend, field = "input", ...rest }) {
  const [typed, setTyped] = useState(null);
  const text = typed ?? value;
  function onInput({ target }) {
    setTyped(target.value);
    onType?.(target.value);
  }
  return html`
    <form class="ask" onSubmit=${(event) => { event.preventDefault(); if (text.trim()) onSend(text.trim()); }}>
      <label>${label}<${field} value=${text} required autocomplete="off" onInput=${onInput} ...${rest} /></label>
      <button>${button}</button>
    </form>`;
}
