// A character's unsent words, in the browser's storage. Each tab writes under its own id, so that none
// overwrites another's, and takes over what closed tabs have left.

import { inBrowser, inTab } from "./storage.js";

const ROLL_CALL = 300;
// A key is KIND/CHARACTER/NAME, then a line break and the tab's id.
const KEY = /^(draft|sending|building)\/([^/]+)\/(.+)\n?(.*)$/;

export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function recordsOf(characters) {
  return inBrowser.keys().flatMap((key) => {
    const [, kind, character, name, tab] = key.match(KEY) ?? [];
    return characters.includes(character) ? [{ key, kind, name, tab }] : [];
  });
}

export const hasUnsent = (characters) => recordsOf(characters).some(({ key }) => {
  const { text, aside, line, now } = inBrowser.read(key) ?? {};
  return text?.trim() || aside?.length || line || now;
});

export function eraseUnsent(characters) {
  for (const { key } of recordsOf(characters)) inBrowser.write(key, null);
}

/** The id outlives a reload. It is stored only between the two pages: a duplicated tab must not find it. */
export function claimTabId() {
  const id = inTab.read("tab") ?? randomId();
  inTab.write("tab", null);
  addEventListener("pagehide", () => inTab.write("tab", id));
  return id;
}

export class Unsent {
  #tabs;
  #rollCall = 0;
  #present = new Set();

  constructor(character, tab) {
    Object.assign(this, { character, tab });
    this.#tabs = new BroadcastChannel(`tabs/${character}`);
    this.#tabs.onmessage = ({ data }) => {
      this.#present.add(data.tab);
      if (data.isAsking) this.#tabs.postMessage({ tab });
    };
  }

  /** This tab's records of a kind, as [name, value]. */
  read(kind) {
    const own = recordsOf([this.character]).filter((one) => one.kind === kind && one.tab === this.tab);
    return own.map(({ key, name }) => [name, inBrowser.read(key)]);
  }

  /** Null removes it. Returns whether it worked. */
  write(kind, name, value) {
    return inBrowser.write(`${kind}/${this.character}/${name}\n${this.tab}`, value);
  }

  /** If this tab has one of that name, the new one is kept under another. */
  add(kind, name, value) {
    const isTaken = this.read(kind).some(([own]) => own === name);
    this.write(kind, isTaken ? `${name} ${randomId()}` : name, value);
  }

  /** Hands over each record of a tab that does not answer a roll call: `take(kind, name, value)`. */
  async inherit(take) {
    this.#tabs.postMessage({ tab: this.tab, isAsking: true });
    await new Promise((resolve) => (this.#rollCall = setTimeout(resolve, ROLL_CALL)));
    for (const { key, kind, name, tab } of recordsOf([this.character])) {
      if (tab === this.tab || this.#present.has(tab)) continue;
      const value = inBrowser.read(key);
      inBrowser.write(key, null);
      if (value) take(kind, name, value);
    }
  }

  close() {
    clearTimeout(this.#rollCall);
    this.#tabs.close();
  }
}
