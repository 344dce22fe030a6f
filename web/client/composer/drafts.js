// One character's unsent words and sent lines, for each conversation.

import { inBrowser } from "../storage.js";
import { withoutPasswords } from "./intent.js";

const HISTORY_LENGTH = 100;

/** A draft is `{text, mode, to}`. Beside the one in the box, `aside` holds any that had to make way. */
export class Drafts {
  /** False if the browser would not store the last change. */
  isSaved = true;
  #drafts = new Map();
  #histories = new Map();

  constructor(character) {
    this.character = character;
  }

  get(key) {
    if (!this.#drafts.has(key)) {
      this.#drafts.set(key, { text: "", mode: "say", to: "", aside: [], ...inBrowser.read(this.#shelf(key)) });
    }
    return this.#drafts.get(key);
  }

  change(key, changes) {
    const draft = { ...this.get(key), ...changes };
    this.#drafts.set(key, draft);
    const aside = draft.aside.map(withoutPasswords).filter(({ text }) => text);
    this.isSaved = inBrowser.write(this.#shelf(key), { ...withoutPasswords(draft), aside });
  }

  /** Put other words in the box, and keep what was there. */
  makeWay(key, next) {
    const { aside, ...present } = this.get(key);
    const isWorthKeeping = present.text.trim() && present.text !== this.offered;
    this.change(key, { ...next, aside: isWorthKeeping ? [...aside, present] : aside });
  }

  /** Fill the box with a command, ready to send or to finish. */
  offer(key, command) {
    const text = this.get(key).mode === "command" ? command : `/${command}`;
    this.makeWay(key, { text });
    this.offered = text;
  }

  giveBack(key, draft) {
    const { text, aside } = this.get(key);
    this.change(key, text.trim() ? { aside: [...aside, draft] } : draft);
    if (!text.trim()) this.givenBack = draft;
  }

  /** Take one from the side: into the box, or away for good. */
  takeAside(key, draft, { discard = false } = {}) {
    this.change(key, { aside: this.get(key).aside.filter((one) => one !== draft) });
    if (!discard) this.makeWay(key, draft);
  }

  history(key) {
    if (!this.#histories.has(key)) this.#histories.set(key, []);
    return this.#histories.get(key);
  }

  remember(key, draft) {
    const history = this.history(key);
    if (history.at(-1)?.text !== draft.text) history.push(draft);
    if (history.length > HISTORY_LENGTH) history.shift();
  }

  #shelf(key) {
    return `draft/${this.character}/${key}`;
  }
}
