// One Dream in the editor: what the game has said of it, which form is open, and the step that is on its way.

import { randomId } from "../unsent.js";
import { Drafts } from "./drafts.js";
import { isNew } from "./kinds.js";

const PATIENCE = 20_000;
// The game ignores a longer signal.
const fits = (signal) => new Blob([JSON.stringify(signal)]).size <= 200_000;

export const roomAt = (room) => ({ room, kind: "room", name: "" });
const isSame = (one, other) => one.room === other.room && one.kind === other.kind && one.name === other.name;
// Half of a surrogate pair is not valid JSON to the server.
const wellFormed = (fields) => Object.fromEntries(Object.entries(fields).map(
  ([field, value]) => [field, typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value],
));

export class Workshop {
  outline = null;
  /** The open form: `{room, kind, name}`, and for a new thing perhaps the `preset` of its fields. */
  at = null;
  /** The game's last word: `{text, isRefusal}`. */
  news = null;
  /** The step that the game has yet to answer. */
  pending = null;
  /** Those of the cue that was last checked, or null. */
  mistakes = null;
  /** Cues to start from, by what they are. */
  examples = {};
  #parts = [];
  #asked = {};
  #isSurveying = false;
  #checkId = "";

  constructor(game, dream) {
    Object.assign(this, { game, dream, drafts: new Drafts(game.unsent, dream) });
  }

  /** Null once the builder has left the Dream, or may no longer build in it. */
  get site() {
    const site = this.game.panels.Map?.site;
    return site?.dream === this.dream ? site : null;
  }

  get isReady() {
    return this.game.status === "live" && !this.pending;
  }

  get #wanted() {
    return isNew(this.at) ? roomAt(this.at.room) : this.at;
  }

  /** What the game has for the open form, or for the room of a new thing. */
  get part() {
    return this.#parts.find((part) => isSame(part, this.#wanted));
  }

  /** What the open form's room holds. */
  get listing() {
    return this.#parts.find(({ room }) => room === this.at.room)?.parts ?? [];
  }

  room(key) {
    return this.outline.rooms.find((room) => room.key === key);
  }

  open(at) {
    Object.assign(this, { at, news: null, mistakes: null });
    this.game.changed();
  }

  /** Asks for whatever has changed. However fast others build, one Outline is on its way at a time. */
  keepUp() {
    if (this.game.status !== "live") return this.#loseLink();
    const step = this.site?.step;
    if (!step) this.#isSurveying = false;
    if (step && this.at) {
      const { room, kind, name } = this.#wanted;
      this.#ask("Part", { room, kind, name }, step);
    }
    if (step && this.at?.kind === "cue") this.#ask("CueExamples", {});
    if (step && !this.#isSurveying) this.#isSurveying = this.#ask("Outline", {}, step);
  }

  #ask(signal, fields, step) {
    const question = JSON.stringify([fields, step]);
    if (this.#asked[signal] === question) return false;
    this.#asked[signal] = question;
    this.game.signal(signal, { dream: this.dream, ...fields });
    return true;
  }

  #loseLink() {
    this.askAfresh();
    if (this.pending) this.#giveUp("The link dropped before the game answered.");
  }

  #giveUp(why) {
    this.news = { text: `${why} What you typed is still here.`, isRefusal: true };
    this.pending = null;
    this.game.changed();
  }

  askAfresh() {
    this.#asked = {};
    this.#isSurveying = false;
  }

  /** `act` and `fields` are those of the signal Build. */
  send(act, { now = {}, ...fields } = {}) {
    if (!this.isReady) return;
    const step = { id: randomId(), dream: this.dream, act, room: this.at.room, now: wellFormed(now), ...fields };
    if (!fits(step)) {
      this.news = { text: "That is far too long to save. A description has at most 16,000 characters.", isRefusal: true };
    } else {
      this.pending = { id: step.id, act, at: this.at, undone: this.site.undo };
      this.news = null;
      this.game.signal("Build", step);
      setTimeout(() => this.pending?.id === step.id && this.#giveUp("The game has not answered."), PATIENCE);
    }
    this.game.changed();
  }

  checkCue(text) {
    this.#checkId = randomId();
    this.game.signal("CheckCue", { id: this.#checkId, dream: this.dream, room: this.at.room, ...wellFormed({ text }) });
  }

  /** Returns whether the event was the editor's. */
  take(name, event) {
    if (name === "Outline") this.#takeOutline(event);
    else if (name === "Part") this.#takePart(event);
    else if (name === "BuildResult") this.#takeResult(event);
    else if (name === "CueExamples") this.examples = event.examples;
    else if (name !== "CueMistakes") return false;
    else if (event.id === this.#checkId) this.mistakes = event.mistakes;
    return true;
  }

  #takeOutline(outline) {
    if (outline.dream !== this.dream) return;
    this.outline = outline;
    this.#isSurveying = false;
    const underfoot = outline.rooms.find(({ name }) => name === this.game.panels.Room?.name);
    this.at ??= roomAt(underfoot?.key ?? outline.entry);
  }

  #takePart(part) {
    if (part.dream !== this.dream) return;
    // The one before is kept, since a renamed part comes just ahead of the news of its name.
    this.#parts = [part, ...this.#parts.filter((one) => this.at && isSame(one, this.#wanted) && !isSame(one, part))];
    const draft = this.drafts.get(part);
    if (!part.parts && !draft && this.at.room === part.room && !this.drafts.get(this.at)) this.at = roomAt(this.outline.entry);
    // Saved after all, by a step whose answer was lost.
    if (draft && part.fields && Object.entries(draft.now).every(([field, value]) => part.fields[field] === value)) this.drafts.put(part, null);
  }

  #takeResult({ id, refusal, room, name }) {
    if (id !== this.pending?.id) return;
    const { act, at, undone } = this.pending;
    this.pending = null;
    if (refusal) {
      this.news = { text: refusal, isRefusal: true };
      return;
    }
    if (!["undo", "entry"].includes(act)) {
      this.drafts.put(at, null);
      const staysOpen = act === "save" && at.kind !== "room";
      if (this.at === at) this.at = staysOpen ? { room, kind: at.kind, name } : roomAt(room);
    }
    const told = { undo: `Undone: ${undone}.`, delete: "Deleted. Undo brings it back.", dig: `${name} is on the map.`, join: "Joined." };
    this.news = { text: told[act] ?? "Saved." };
  }
}
