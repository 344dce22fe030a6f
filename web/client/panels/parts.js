// What several panels share.

import { classes, html } from "../ui.js";

export const Part = ({ title, children }) => html`
  <div class="part" tabindex="-1"><h2 class="label">${title}</h2>${children}</div>`;

export const Nothing = ({ title, children }) => html`<div class="empty"><h2>${title}</h2><p>${children}</p></div>`;

export const Action = ({ game, command, children, ...rest }) =>
  html`<button title=${command} onClick=${() => game.actHere(command)} ...${rest}>${children}</button>`;

/** A way out of the room, which is also a way out of any fight in it. */
export function Way({ game, command, ...rest }) {
  const go = () => {
    const isFighting = game.panels.Fight?.fighters.some((one) => one.is_you);
    if (!isFighting || confirm("Flee the fight? You cannot rejoin it.")) game.actHere(command);
  };
  return html`<${Action} game=${game} command=${command} onClick=${go} ...${rest} />`;
}

export const Actions = ({ game, actions }) => actions.length > 0 && html`
  <div class="buttons">
    ${actions.map(({ label, command }) => html`<${Action} key=${command} game=${game} command=${command}>${label}<//>`)}
  </div>`;

export function Gauge({ label, now, most }) {
  const share = most > 0 ? Math.min(1, Math.max(0, now / most)) : 0;
  return html`
    <div class=${classes("gauge", share <= 1 / 3 && "low")}>
      <span>${label}</span>${" "}<span><b>${now}</b> of ${most}</span>
      <i aria-hidden="true" style=${{ "--share": `${share * 100}%` }} />
    </div>`;
}
