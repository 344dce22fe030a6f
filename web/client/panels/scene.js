// A slow scene: its cast, its setting and its pace, and the ways in and out.

import { Ask } from "../controls.js";
import { Time } from "../story/blocks.js";
import { html, series, useEffect, useState } from "../ui.js";
import { Part } from "./parts.js";
import { People, Place } from "./room.js";

const PACES = ["1 hour", "12 hours", "1 day", "3 days", "7 days", "14 days", "30 days"];

/** Folded away, so that nothing grave is done by one stray tap. */
const Folded = ({ title, isOpen, children }) => html`<details open=${isOpen}><summary>${title}</summary>${children}</details>`;

/** A setting is prose, so it is kept as a draft until the game has it. */
function Setting({ game: { drafts, panels }, number, onSend }) {
  const [key, { description }] = [`setting:${number}`, panels.Room];
  const [kept] = useState(drafts.get(key).text);
  const keep = (text) => drafts.change(key, { text });
  useEffect(() => {
    if (description && drafts.get(key).text.trim() === description) keep("");
  }, [description]);
  return html`
    <${Folded} title="Change the setting" isOpen=${Boolean(kept)}>
      <${Ask} label="Setting" button="Set the scene" field="textarea" rows="5" dir="auto"
        value=${kept || description} onType=${keep} onSend=${onSend} />
    <//>`;
}

function Hosting({ game, scene: { number, pace, group, is_open: isOpen } }) {
  const set = (what) => (text) => game.act(`scene ${what} ${number}=${text}`);
  return html`
    <${Setting} game=${game} number=${number} onSend=${set("setting")} />
    <${Folded} title="Change the pace">
      <${Ask} label="A turn waits" button="Set the pace" field="select" value=${pace} onSend=${set("pace")}
        children=${[...new Set([...PACES, pace])].map((one) => html`<option value=${one}>${one}</option>`)} />
    <//>
    <${Folded} title=${isOpen ? "Close it to others" : "Open it to others"}>
      <p class="note">
        ${isOpen ? "Those who read along are shown out."
          : `If the cast agree, any ${group ? `member of ${group}` : "player"} can read it from its start, and ask to join.`}
      </p>
      <p><button onClick=${() => game.act(`scene ${isOpen ? "close" : "open"} ${number}`)}>${isOpen ? "Close it" : "Open it"}</button></p>
    <//>`;
}

function Playing({ game, scene }) {
  const run = (verb) => () => game.act(`scene ${verb} ${scene.number}`);
  return html`
    ${scene.is_in_charge && html`<${Hosting} game=${game} scene=${scene} />`}
    <${Folded} title="Leave or end it">
      <p class="note">You keep the log either way. ${scene.is_in_charge ? "Ending it ends it for all." : "To end it, the others must agree."}</p>
      <p class="buttons"><button onClick=${run("leave")}>Leave the scene</button><button onClick=${run("end")}>End the scene</button></p>
    <//>`;
}

export function ScenePanel({ game }) {
  const { Viewing: { scene }, Room: room } = game.panels;
  const { number, host, group, pace, watchers, turn_lapses_at: lapsesAt } = scene;
  const canPlay = game.scenes.numbered(number)?.canPlay;
  return html`
    <${People} game=${game} title="The cast" canPlay=${Boolean(canPlay)} />
    ${canPlay && html`
      <${Ask} key=${room.people.length} label="Invite by name" button="Invite" placeholder="Tobias, Wren" spellcheck=${false}
        onSend=${(names) => game.act(`scene invite ${number}=${names}`)} />`}
    <${Place} game=${game} title="The setting" />
    <${Part} title=${`Scene ${number}`}>
      <p class="note">
        Hosted by <bdi>${host}</bdi>${group && html`, in <bdi>${group}</bdi>`}. A turn waits ${pace}${
          lapsesAt && html`: this one, until <${Time} at=${lapsesAt} />`}.
        ${watchers.length > 0 && ` Reading along: ${series(watchers)}.`}
      </p>
      <p class="links"><a href=${`/scenes/${number}/`} target="_blank">Its log</a></p>
      ${canPlay && html`<${Playing} game=${game} scene=${scene} />`}
    <//>`;
}
