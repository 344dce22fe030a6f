// Settles the outbox's letters that no link is carrying: those of an earlier login, or of a closed tab.

import { whyStale } from "./outbox.js";

const MOST_IDS_ASKED = 50;

export class StrayLetters {
  constructor(game, link) {
    Object.assign(this, { game, link });
  }

  get #all() {
    return this.game.outbox.letters.filter(({ id }) => !this.link.pending.some((line) => line.id === id));
  }

  askAfter() {
    const ids = this.#all.slice(0, MOST_IDS_ASKED).map(({ id }) => id);
    if (ids.length) this.game.signal("Sent", { ids });
  }

  /** By the game's answer to askAfter. */
  settle({ ids, unknown }) {
    for (const id of ids) this.game.outbox.remove(id);
    for (const letter of this.#all.filter(({ id }) => unknown.includes(id))) {
      const reason = letter.preview ? whyStale(letter, this.game.panels) : "things may have changed";
      if (reason) this.#offerBack(letter, reason);
      else this.link.send(letter.line, { id: letter.id, from: letter.from, isSecret: letter.isSecret });
    }
    if (ids.length + unknown.length === MOST_IDS_ASKED) this.askAfter();
  }

  /** Whether a line that the resumed session never got should go now. */
  isStillMeant({ id }) {
    const letter = this.game.outbox.get(id);
    const reason = letter && whyStale(letter, this.game.panels);
    if (reason) this.#offerBack(letter, reason);
    return !reason;
  }

  #offerBack(letter, reason) {
    const { game } = this;
    if (letter.draft) {
      game.drafts.giveBack(letter.from, letter.draft);
      const home = game.conversations.homeOf(letter);
      const where = home === game.shown ? "" : ` in the ${home.label} tab`;
      game.warn(`Something that you sent never reached the game, and ${reason}. It is back with your draft${where}.`);
    }
    game.outbox.remove(letter.id);
  }
}
