// Who is here and whose pose it is, the ways out, and the Timestop.

import { Icon, IconButton, Initial } from "../controls.js";
import { INBOX } from "../game/conversations.js";
import { paragraphs } from "../story/prose.js";
import { capital, classes, html, series, useClock } from "../ui.js";
import { StartFight } from "./fight.js";
import { Action, Actions, Nothing, Part, Way } from "./parts.js";

const STATUS = { idle: "idle", afk: "away", "link lost": "link lost", offline: "offline" };
const ELSEWHERE = { dreams: "Find a Dream", who: "Who is on" };

function Person({ game, person: { name, status, is_you: isYou } }) {
  const { Order, Typing } = game.panels;
  const isNext = Order?.yet_to_pose[0] === name;
  const notes = [isYou && "you", Typing?.names.includes(name) ? "writing…" : STATUS[status]].filter(Boolean);
  // A stranger is known only by a description, and cannot be paged by it.
  const canBePaged = !isYou && !/^(an?|the|someone)\b/.test(name);
  return html`
    <li class=${classes("person", status !== "here" && "absent")}>
      <${Initial} name=${name} />
      <span class="who">
        <${Action} game=${game} command=${`look ${name}`} class="link"><bdi>${name}</bdi><//>
        ${" "}<small>${notes.join(", ")}</small>
      </span>
      ${isNext && html`<span class="badge">${isYou ? "Your pose" : "Next"}</span>`}
      ${canBePaged && html`<${IconButton} icon="page" label=${`Page ${name}`} onClick=${() => game.pageWith(name)} />`}
    </li>`;
}

const Npc = ({ game, name }) => html`
  <li class="person">
    <${Initial} name=${name} />
    <span class="who">
      <${Action} game=${game} command=${`look ${name}`} class="link"><bdi>${name}</bdi><//>
      ${" "}<small>NPC</small>
    </span>
  </li>`;

function Timestop({ game, timestop: { state, until, actions } }) {
  const minutes = Math.max(1, Math.round((until - useClock(15)) / 60_000));
  const left = `${minutes} ${minutes === 1 ? "minute" : "minutes"}`;
  const text = {
    none: "Holds the scene, so that nobody arrives in the middle of it.",
    running: `Nobody can come in ${until ? `for about ${left}` : "until the fight ends"}.`,
    ended: until ? `It has ended, and lifts in about ${left}.` : "It has ended.",
  };
  return html`
    <${Part} title="Timestop">
      <p class=${`timestop ${state}`}>${state !== "none" && html`<${Icon} name="hourglass" />`}${text[state]}</p>
      <${Actions} game=${game} actions=${actions} />
    <//>`;
}

const Exits = ({ game, exits }) => html`
  <div class="buttons">
    ${exits.map((exit) => html`
      <${Way} key=${exit.command} game=${game} command=${exit.command}>
        ${exit.is_locked && html`<${Icon} name="lock" /><span class="unseen">Locked: </span>`}
        ${capital(exit.name)}${exit.is_hidden && html` <small>hidden</small>`}
        ${exit.door === "closed" && html` <small>closed</small>`}
      <//>`)}
  </div>
  ${exits.filter((exit) => exit.actions.length > 0).map((exit) => html`
    <${Handled} key=${exit.name} game=${game} thing=${exit} note=${`door, ${exit.door}`} />`)}`;

// A door or an item: its name, to look at it, and what can be done with it.
const Handled = ({ game, thing: { name, actions }, note }) => html`
  <p class="links" role="group" aria-label=${name}>
    <span><${Action} game=${game} command=${`look ${name}`} class="link"><bdi>${capital(name)}</bdi><//>${note && html` <small>${note}</small>`}</span>
    ${actions.map(({ label, command }) => html`<${Action} key=${command} game=${game} command=${command} class="link">${label}<//>`)}
  </p>`;

export function People({ game, title, canPlay = true }) {
  const { Room: room, Order: order } = game.panels;
  const [next, ...later] = order?.yet_to_pose ?? [];
  return html`
    <${Part} title=${title}>
      <ul class="people">
        ${room.people.map((one) => html`<${Person} game=${game} person=${one} />`)}
        ${room.npcs.map((name) => html`<${Npc} game=${game} name=${name} />`)}
      </ul>
      ${room.ignored > 0 && html`<p class="note">And ${room.ignored} whom you ignore.</p>`}
      ${later.length > 0 && html`<p class="note">To pose: ${next}, then ${series(later)}.</p>`}
      ${canPlay && html`<${StartFight} game=${game} />`}
    <//>`;
}

export function Place({ game, title }) {
  const { description, props } = game.panels.Room;
  return (description || props.length > 0) && html`
    <${Part} title=${title}>
      <div class="setting-text">${paragraphs([[description, "prose"]])}</div>
      <p class="links">
        ${props.map((name) => html`<${Action} game=${game} command=${`look ${name}`} class="link">${name}<//>`)}
      </p>
    <//>`;
}

export function RoomPanel({ game }) {
  const { Room: room } = game.panels;
  if (!room) return html`<${Nothing} title="Nowhere yet">The room will show once you are in.<//>`;
  return html`
    <${People} game=${game} title="Who is here" />
    <${Part} title="Ways out">
      ${room.exits.length > 0 && html`<${Exits} game=${game} exits=${room.exits} />`}
      <p class="links">
        ${Object.entries(ELSEWHERE).map(([command, label]) => html`<${Action} game=${game} command=${command} class="link">${label}<//>`)}
        <button class="link" onClick=${() => game.show(INBOX)}>Slow scenes</button>
      </p>
    <//>
    ${room.items.length > 0 && html`
      <${Part} title="Items">
        ${room.items.map((item) => html`<${Handled} key=${item.name} game=${game} thing=${item} note=${item.is_carried && "carried"} />`)}
      <//>`}
    ${room.timestop && html`<${Timestop} game=${game} timestop=${room.timestop} />`}
    ${room.scene && html`
      <${Part} title="Out of time?">
        <p class="note">This scene can go on a post at a time, whenever each of you can.</p>
        <${Actions} game=${game} actions=${[{ label: "Carry it on slowly", command: "scene slow" }]} />
      <//>`}
    <${Place} game=${game} title="The place" />`;
}
