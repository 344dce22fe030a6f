// Each kind of block that the game shows.

import { classes, Component, html, tint, useState } from "../ui.js";
import { Dice } from "./dice.js";
import { Illustration, Portrait } from "./looks.js";
import { inline, paragraphs } from "./prose.js";

const WRITTEN = ["speech", "emit", "pemit", "whisper", "cue"];
const CHAT = ["ooc", "page", "channel"];
const SCORE = /\b([A-Z][A-Za-z]{1,11} \d{1,2})(?=,|$)/;
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

export function Time({ at }) {
  const moment = new Date(at);
  const isToday = moment.toDateString() === new Date().toDateString();
  const text = `${isToday ? "" : `${DAY.format(at)}, `}${TIME.format(at)}`;
  return html`<time datetime=${moment.toISOString()}>${text}</time>`;
}

// The game's own results are never set like a player's prose, so no prose can pass for one.
function voiceOf({ kind, is_ic: isIc, spans, dice }) {
  if (WRITTEN.includes(kind)) return isIc ? "written" : "chat";
  if (CHAT.includes(kind)) return "chat";
  return dice || !spans[0][0].startsWith("[OOC] [") ? "result" : "amendment";
}

function Post({ block, isInItsTab, isMine }) {
  const { kind, author, at, dice, working, isStruck } = block;
  const voice = voiceOf(block);
  const spans = isInItsTab && block.conversation ? block.spans.slice(2) : block.spans;
  const words = paragraphs(spans, { hasSpeech: voice === "written" });
  return html`
    <div class=${classes("entry post", voice, `kind-${kind}`, isMine && "mine", isStruck && "struck")} style=${author && tint(author)}>
      <div class="words">
        ${block.portrait && html`<${Portrait} path=${block.portrait} />`}
        ${isStruck ? html`<span class="unseen">Taken back: </span><del>${words}</del>` : words}
        ${working && html`<details><summary>Show the working</summary><p>${working}</p></details>`}
      </div>
      ${dice && html`<${Dice} throws=${dice} />`}
      ${at && html`<${Time} at=${at} />`}
    </div>`;
}

const Notice = ({ block }) => html`<p class=${`entry notice ${block.tone}`}>${inline(block.spans)}</p>`;

function Heading({ block }) {
  const [, title, mark] = block.text.match(/^(.*?)(?: (\[(?:IC|OOC)\]))?$/s);
  return html`<h2 class="entry"><bdi>${title}</bdi>${mark && inline([[" ", "plain"], [mark, "tag"]])}</h2>`;
}

function Paragraph({ block: { spans, depth, bullet } }) {
  const isWritten = spans.length === 1 && spans[0][1] === "prose" && !bullet;
  if (isWritten) return html`<div class="entry described">${paragraphs(spans)}</div>`;
  return html`
    <p class=${classes("entry paragraph", depth > 1 && "deep", !spans.length && "gap")}>
      ${bullet}${inline(spans)}
    </p>`;
}

// A score stays on one line with its name: "WILL 9".
const withScores = (text) =>
  text.split(SCORE).map((part, index) => (index % 2 ? html`<span class="score">${part}</span>` : part));

function Table({ block: { header, rows } }) {
  const isLabelled = !header.length && rows[0]?.length === 2;
  const cell = (text, index) => (isLabelled && !index ? html`<th scope="row">${text}</th>` : html`<td>${withScores(text)}</td>`);
  return html`
    <div class=${classes("entry table", isLabelled && "labelled")} tabindex=${isLabelled ? undefined : 0}>
      <table>
        ${header.length > 0 && html`
          <thead><tr>${header.map((text) => (text ? html`<th scope="col">${text}</th>` : html`<td />`))}</tr></thead>`}
        <tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>`)}</tbody>
      </table>
    </div>`;
}

function download(text) {
  const href = URL.createObjectURL(new Blob([`${text}\n`], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: "dream.toml" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function Verbatim({ block: { text } }) {
  const [isCopied, setCopied] = useState(false);
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(true));
  return html`
    <div class="entry verbatim">
      <pre tabindex="0">${text}</pre>
      ${/^name = /m.test(text) && html`
        <div class="buttons">
          <button type="button" onClick=${() => download(text)}>Download</button>
          ${navigator.clipboard && html`<button type="button" onClick=${copy}>${isCopied ? "Copied" : "Copy"}</button>`}
        </div>`}
    </div>`;
}

const KINDS = { post: Post, notice: Notice, heading: Heading, paragraph: Paragraph, table: Table, verbatim: Verbatim, illustration: Illustration };

export const canDraw = ({ type }) => type in KINDS;

/** It draws one element, of class `entry`. */
export class Block extends Component {
  shouldComponentUpdate({ block }) {
    return block !== this.props.block;
  }

  render(props) {
    const Kind = KINDS[props.block.type];
    return Kind && html`<${Kind} ...${props} />`;
  }
}
