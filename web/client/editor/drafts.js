// What a builder has typed and not saved. It is stored at each keystroke, beside the composer's drafts.

const KIND = "building";

/** A draft is `{dream, at, label, base, now}`: `now` has the changed fields, and `base` all of them as they were. */
export class Drafts {
  /** False if the browser would not store the last change. */
  isStored = true;
  #drafts = new Map();

  constructor(unsent, dream) {
    Object.assign(this, { unsent, dream });
  }

  /** Takes in what is stored, which may have come from a closed tab. */
  load() {
    for (const [key, draft] of this.unsent.read(KIND)) {
      if (draft?.dream === this.dream && !this.#drafts.has(key)) this.#drafts.set(key, draft);
    }
  }

  get all() {
    return [...this.#drafts.values()];
  }

  /** Two tabs may each have left one for a form. The second shows once the first is done with. */
  #keyOf({ room, kind, name }) {
    const [key] = [...this.#drafts].find(([, { at }]) => at.room === room && at.kind === kind && at.name === name) ?? [];
    return key ?? JSON.stringify([this.dream, room, kind, name]);
  }

  get(at) {
    return this.#drafts.get(this.#keyOf(at));
  }

  /** Null removes it. */
  put(at, draft) {
    const key = this.#keyOf(at);
    const kept = draft && Object.keys(draft.now).length ? { ...draft, at, dream: this.dream } : null;
    if (kept) this.#drafts.set(key, kept);
    else this.#drafts.delete(key);
    this.isStored = this.unsent.write(KIND, key, kept);
  }

  /** `stored` is the form as the game has it. A field that is put back as that has it is no longer a change. */
  change(at, label, stored, changes) {
    const draft = this.get(at) ?? { base: stored, now: {} };
    const [base, now] = [{ ...draft.base }, { ...draft.now }];
    for (const [field, value] of Object.entries(changes)) {
      if (!(field in now)) base[field] = stored[field];
      if (value === stored[field]) delete now[field];
      else now[field] = value;
    }
    this.put(at, { label, base, now });
  }

  /** The builder has seen another's change to this field, and means to replace it. */
  overrule(at, field, theirs) {
    const draft = this.get(at);
    this.put(at, { ...draft, base: { ...draft.base, [field]: theirs } });
  }
}

/** The fields that someone else has changed under a draft. */
export const overtaken = (draft, stored) =>
  Object.keys(draft?.now ?? {}).filter((field) => stored[field] !== draft.base[field] && stored[field] !== draft.now[field]);
