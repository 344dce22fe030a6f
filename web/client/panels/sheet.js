// The player's own sheet.

import { Block } from "../story/blocks.js";
import { capital, html } from "../ui.js";
import { Actions, Gauge, Nothing, Part } from "./parts.js";

const UNFINISHED = { draft: "Unfinished", submitted: "Waiting for a GM" };

export function SheetPanel({ game }) {
  const sheet = game.panels.Sheet;
  if (!sheet || sheet.state === "no rules") {
    return html`<${Nothing} title="No sheet needed">This place plays without rules. What you write is enough.<//>`;
  }
  const actions = html`<${Actions} game=${game} actions=${sheet.actions} />
    ${sheet.builder && html`<p class="note"><a href=${sheet.builder} target="_blank" rel="noopener">Open the sheet builder</a></p>`}`;
  if (sheet.state === "none") {
    return html`
      <${Nothing} title="No sheet yet">You can write here without one. To roll or fight by ${sheet.rules} rules, you need one.<//>
      <div class="centred">${actions}</div>`;
  }
  return html`
    <div class="part">
      <h2 class="whose"><bdi>${game.character}</bdi></h2>
      <p class="note">${[sheet.rules, UNFINISHED[sheet.state] ?? capital(sheet.condition)].filter(Boolean).join(" · ")}</p>
      ${sheet.gauges.map((gauge) => html`<${Gauge} ...${gauge} />`)}
      ${actions}
    </div>
    ${sheet.sections.map(({ title, blocks }) => {
      const drawn = blocks.map((block) => html`<${Block} block=${block} />`);
      return title && title !== game.character ? html`<${Part} title=${title}>${drawn}<//>` : html`<div class="part">${drawn}</div>`;
    })}`;
}
