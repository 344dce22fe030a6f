// A GM's screen: the fight's moves, the party, the NPCs, and what can be done to those who are ticked.

import { html, series, useLayoutEffect, useState } from "../ui.js";
import { Choices } from "./fight.js";
import { Action, Gauge, Part } from "./parts.js";

const SUITS = {
  anyone: (players, npcs) => players + npcs > 0,
  players: (players, npcs) => players > 0 && npcs === 0,
  one: (players, npcs) => players + npcs === 1,
  "one npc": (players, npcs) => players === 0 && npcs === 1,
};

/** One that needs words goes to the composer, where they are kept as a draft. */
function Deed({ game, deed: { label, command, needs_words: needsWords }, names = [] }) {
  const line = command.replace("NAMES", () => names.join(","));
  return needsWords
    ? html`<button title=${line} data-command=${line}>${label}…</button>`
    : html`<${Action} game=${game} command=${line}>${label}<//>`;
}

function Seat({ seat: { name, condition, notes, gauges }, isTicked, onTick }) {
  return html`
    <li class="seat">
      <label>
        <input type="checkbox" checked=${isTicked} onChange=${() => onTick([name], !isTicked)} />
        <span><b><bdi>${name}</bdi></b>${" "}<small>${[condition, ...notes].filter(Boolean).join(", ")}</small></span>
      </label>
      ${gauges.map((gauge) => html`<${Gauge} ...${gauge} />`)}
    </li>`;
}

function Seats({ title, all, seats, ticked, onTick, children }) {
  const names = seats.map(({ name }) => name);
  const isAll = names.every((name) => ticked.includes(name));
  return html`
    <${Part} title=${title}>
      ${seats.length === 0 && html`<p class="note">Nobody is here.</p>`}
      ${seats.length > 1 && html`
        <div class="seat"><label><input type="checkbox" checked=${isAll} onChange=${() => onTick(names, !isAll)} />${all}</label></div>`}
      <ul class="people">
        ${seats.map((seat) => html`<${Seat} key=${seat.name} seat=${seat} isTicked=${ticked.includes(seat.name)} onTick=${onTick} />`)}
      </ul>
      ${children}
    <//>`;
}

function ForTheTicked({ game, deeds, players, npcs, onClear }) {
  const seats = [...players, ...npcs];
  const names = seats.map(({ name }) => name);
  if (seats.length === 0) return html`<div class="ticked" tabindex="-1"><p class="note">Tick someone, to act on them or for them.</p></div>`;
  const suited = deeds.filter(({ whom }) => SUITS[whom]?.(players.length, npcs.length));
  const whom = names.length > 3 ? `${names[0]} and ${names.length - 1} others` : series(names);
  return html`
    <div class="ticked" role="group" aria-label=${`For ${series(names)}`} tabindex="-1">
      <div class="round"><b><bdi>${whom}</bdi></b><button class="link" onClick=${onClear}>Clear</button></div>
      <div class="buttons">
        ${suited.map((deed) => html`<${Deed} key=${deed.label} game=${game} deed=${deed} names=${names} />`)}
        ${seats.length === 1 && seats[0].actions.map(({ label, command }) => html`<${Action} game=${game} command=${command}>${label}<//>`)}
      </div>
    </div>`;
}

export function GmPanel({ game }) {
  const { GmScreen: { party, unlisted, npcs, deeds }, Fight: fight } = game.panels;
  const [ticked, setTicked] = useState([]);
  const onTick = (names, isOn) => setTicked([...ticked.filter((name) => !names.includes(name)), ...(isOn ? names : [])]);
  // The buttons that a tick brings up must not cover it.
  useLayoutEffect(() => {
    document.activeElement.closest(".seat label")?.scrollIntoView({ block: "nearest" });
  }, [ticked]);
  const among = (seats) => seats.filter(({ name }) => ticked.includes(name));
  const awaited = fight?.fighters.filter((one) => one.is_awaited).map(({ name }) => name) ?? [];
  return html`
    ${fight?.is_on && html`
      <${Part} title=${`The fight: ${fight.title}`}>
        ${!fight.is_your_move && awaited.length > 0 && html`<p class="note">${`Waiting for ${series(awaited)}.`}</p>`}
        <${Choices} game=${game} fight=${fight} />
      <//>`}
    <${Part} title="The table">
      <div class="buttons">${deeds.filter(({ whom }) => whom === "nobody").map((deed) => html`<${Deed} game=${game} deed=${deed} />`)}</div>
    <//>
    <${Seats} title="The party" all="The whole party" seats=${party} ticked=${ticked} onTick=${onTick}>
      ${unlisted > 0 && html`<p class="note">And ${unlisted} more.</p>`}
    <//>
    <${Seats} title="NPCs" all="Every NPC" seats=${npcs} ticked=${ticked} onTick=${onTick} />
    <${ForTheTicked} game=${game} deeds=${deeds} players=${among(party)} npcs=${among(npcs)} onClear=${() => setTicked([])} />`;
}
