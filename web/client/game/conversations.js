// What has been said, sorted into the story, the pages and the channels.

export const STORY = "story";

export const keyOf = ({ kind, name }) => `${kind}:${name}`;
export const textOf = (block) =>
  block.spans?.map(([text]) => text).join("") ?? block.text ??
  [block.header, ...block.rows].filter((row) => row.length).map((row) => row.join(", ")).join(". ");

export class Conversations {
  /** Each has `entries`: blocks, with a `key` and perhaps `isStruck`. An entry is replaced, never changed. */
  all = new Map();
  #lastKey = 0;
  #ids = new Set();

  constructor(saved = [{ key: STORY, kind: STORY, name: "Story", entries: [], unread: 0 }]) {
    for (const one of saved) {
      this.all.set(one.key, { ...one, entries: one.entries.map((block) => this.#entry(block)) });
    }
  }

  get story() {
    return this.all.get(STORY);
  }

  get unread() {
    return this.listed.reduce((sum, one) => sum + one.unread, 0);
  }

  get listed() {
    return [...this.all.values()].filter((one) => !one.isClosed);
  }

  /** The last of each, to carry over a reload. */
  tails(length) {
    return [...this.all.values()].map((one) => ({ ...one, entries: one.entries.slice(-length) }));
  }

  open(about) {
    const key = keyOf(about);
    if (!this.all.has(key)) this.all.set(key, { key, entries: [], unread: 0 });
    return Object.assign(this.all.get(key), about, { isClosed: false });
  }

  listChannels(channels) {
    for (const one of this.all.values()) if (one.kind === "channel") one.isClosed = true;
    for (const channel of channels) this.open(channel);
  }

  has(post) {
    return this.#ids.has(post.id);
  }

  homeOf(block) {
    return block.conversation && block.repeat !== "asked" ? this.open(block.conversation) : this.story;
  }

  add(conversation, block) {
    conversation.entries.push(this.#entry(block));
  }

  strike(ids) {
    this.#replace((entry) => ids.includes(entry.id) && { ...entry, isStruck: true });
  }

  mend(posts) {
    const mended = new Map(posts.map((post) => [post.id, post.spans]));
    this.#replace((entry) => mended.has(entry.id) && { ...entry, spans: mended.get(entry.id) });
  }

  takeBacklog({ posts, struck }) {
    this.mend(posts);
    const unseen = posts.filter((post) => !this.has(post));
    for (const post of unseen.reverse()) this.homeOf(post).entries.unshift(this.#entry(post));
    this.strike(struck);
  }

  #entry(block) {
    if (block.id && block.repeat !== "asked") this.#ids.add(block.id);
    return { ...block, key: ++this.#lastKey };
  }

  #replace(change) {
    for (const one of this.all.values()) one.entries = one.entries.map((entry) => change(entry) || entry);
  }
}
