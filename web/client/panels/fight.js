// The fight: the field, the fighters, what is still to come, and every legal move.

import { capital, classes, html, series } from "../ui.js";
import { Field, markOf, sideOf, whereabouts } from "./field.js";
import { Action, Actions, Gauge, Part } from "./parts.js";

const MOST_FOES = 40;

export const Moves = ({ game, moves }) => moves.map(({ label, command, chance, odds, group }) => html`
  <${Action} key=${command} game=${game} command=${command} class=${classes("move", group, odds && "with-odds")}
    style=${chance !== null && { "--share": `${chance * 100}%` }}>
    <span>${label}</span>${odds && html`${" "}<small>${odds}</small>`}
  <//>`);

export function Choices({ game, fight }) {
  const of = (...groups) => groups.flatMap((group) => fight.actions.filter((move) => move.group === group));
  const row = (moves) => moves.length > 0 && html`<div class="buttons"><${Moves} game=${game} moves=${moves} /></div>`;
  const folded = (title, moves) => moves.length > 0 && html`<details><summary>${title}</summary>${row(moves)}</details>`;
  return html`
    <div class="moves" role="group" aria-label=${fight.acting_for ? `Moves for ${fight.acting_for}` : "Moves"} tabindex="-1">
      ${fight.acting_for && html`<p>You act for <b><bdi>${fight.acting_for}</bdi></b>.</p>`}
      ${fight.awaits_poses && fight.is_your_move && html`<p>The outcome is yours to pose, and the fight waits for it.</p>`}
      ${of("answer").length > 0 && !fight.acting_for && game.panels.Questions?.questions.map(({ text }) => html`<p>${text}</p>`)}
      ${row(of("answer", "attack"))}
      ${row(of("other", "move"))}
      ${folded("Maneuvers", of("maneuver"))}
      ${folded("Leave the fight", of("leave"))}
    </div>`;
}

/** Folded away, so that nobody is attacked by one stray tap. */
export function StartFight({ game }) {
  const { Room: { people, npcs, is_ic: isIc }, Sheet, Fight } = game.panels;
  const foes = [...npcs, ...people.filter((one) => !one.is_you).map(({ name }) => name)].slice(0, MOST_FOES);
  return isIc && Sheet?.can_fight && !Fight?.is_on && foes.length > 0 && html`
    <details>
      <summary>Start a fight</summary>
      <${Actions} game=${game} actions=${foes.map((name) => ({ label: `Attack ${name}`, command: `attack ${name}` }))} />
    </details>`;
}

export const whoseMove = (fight) =>
  fight.awaits_poses ? "Your pose" : fight.acting_for ? `${fight.acting_for}'s move` : "Your move";

function Fighter({ fighter, fight }) {
  const { name, condition, notes, gauges, is_you: isYou } = fighter;
  const mark = markOf(fighter, fight.fighters);
  const details = [whereabouts(fighter, fight), ...notes].filter(Boolean);
  return html`
    <li class="fighter">
      <span class=${classes("mark", sideOf(fighter, fight.fighters), fighter.is_down && "down", mark.length > 2 && "long")} aria-hidden="true">
        ${mark}
      </span>
      <div>
        <b><bdi>${name}</bdi></b>${" "}
        <small>${isYou ? "you, " : html`<span class="unseen">side ${fighter.side}, </span>`}${condition}</small>
        ${details.length > 0 && html`<p class="note">${capital(details.join("; "))}.</p>`}
        ${gauges.map((gauge) => html`<${Gauge} ...${gauge} />`)}
      </div>
    </li>`;
}

export function FightPanel({ game }) {
  const fight = game.panels.Fight;
  const awaited = fight.fighters.filter((one) => one.is_awaited).map(({ name }) => name);
  // The game lists them by initiative, which changes from Round to Round.
  const fighters = [...fight.fighters].sort((a, b) => b.is_you - a.is_you || a.side - b.side || a.name.localeCompare(b.name));
  return html`
    <div class="part">
      <div class="round">
        <h2 class="whose">${fight.title}</h2>
        ${fight.is_your_move
          ? html`<span class="badge">${whoseMove(fight)}</span>`
          : awaited.length > 0 && html`<small>Waiting for ${series(awaited)}${fight.awaits_poses && " to pose"}</small>`}
      </div>
      ${fight.fighters.length > 0 && html`<${Field} fight=${fight} />`}
      <${Choices} game=${game} fight=${fight} />
    </div>
    <${Part} title="Fighters">
      <ul class="people">${fighters.map((one) => html`<${Fighter} fighter=${one} fight=${fight} />`)}</ul>
      ${fight.ground.map((thing) => html`<p class="note">On the ground: ${thing.name}, ${whereabouts(thing, fight)}.</p>`)}
    <//>
    ${fight.timeline.length > 0 && html`
      <${Part} title="Still to come">
        <ol class="timeline">
          ${fight.timeline.map(({ label, names }) => html`<li><b>${label}</b> <span>${names.join(", ")}</span></li>`)}
        </ol>
      <//>`}`;
}
