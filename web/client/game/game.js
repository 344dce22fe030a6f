// One character at play in one tab: all that the screen shows, and all that it can ask for.

import { addressOf, post, Refusal } from "../api.js";
import { Drafts } from "../composer/drafts.js";
import { preferences } from "../preferences.js";
import { inTab } from "../storage.js";
import { announce, notify, startAnnouncing } from "./attention.js";
import { Conversations, STORY, textOf } from "./conversations.js";
import { Link } from "./link.js";

const CARRIED_OVER_A_RELOAD = 300;
const UNSURE = "The game may not have got this, so it is back in your box. Look before you send it again.";

export class Game {
  /** connecting, live, lost or ended */
  status = "connecting";
  /** The latest event of each name. */
  panels = {};
  mode = {};
  conversations = new Conversations();
  shownKey = STORY;
  /** How many lines the player has sent. The story goes to its end at each. */
  sentCount = 0;
  onChange = () => {};
  #link = new Link(this);
  #hasEntered = false;
  #mustStop = false;
  #storyLengthAtSend = 0;

  constructor(title, character) {
    Object.assign(this, { title, character, drafts: new Drafts(character) });
  }

  get shown() {
    const wanted = this.conversations.all.get(this.shownKey);
    return wanted && !wanted.isClosed ? wanted : this.conversations.story;
  }

  get isCapturing() {
    return Boolean(this.mode.hide_typing || this.panels.Me?.is_capturing);
  }

  /** It holds between one password prompt and the next, so that no quick keystroke reaches a draft. */
  get isHidingTyping() {
    return this.mode.hide_typing || this.#link.pending.some(({ isPrompted }) => isPrompted);
  }

  get isAnswering() {
    return this.#link.pending.length > 0;
  }

  start() {
    this.#unpack();
    addEventListener("pagehide", () => this.#pack());
    document.addEventListener("visibilitychange", () => this.changed());
    startAnnouncing();
    this.#link.open();
    this.changed();
  }

  changed() {
    if (!document.hidden) this.shown.unread = 0;
    const { unread } = this.conversations;
    const title = `${unread ? `(${unread}) ` : ""}${this.character} · ${this.title}`;
    if (document.title !== title) document.title = title;
    this.onChange();
  }

  show(key) {
    this.shownKey = key;
    this.changed();
  }

  pageWith(name) {
    this.show(this.conversations.open({ kind: "page", name, prefix: `page ${name}=` }).key);
  }

  close(conversation) {
    conversation.isClosed = true;
    this.show(STORY);
  }

  /** `draft` is what goes back to the composer if the game refuses the line. */
  send(line, { from = STORY, draft = null, isSecret = false } = {}) {
    this.#link.send(line.toWellFormed?.() ?? line, { from, draft, isSecret, isPrompted: this.isHidingTyping });
    this.#storyLengthAtSend = this.conversations.story.entries.length;
    this.sentCount++;
    this.changed();
  }

  /** A button's command. A second click, before the game has answered, does nothing. */
  act(command) {
    if (this.status !== "live") return this.warn("You are not connected, so that was not sent.");
    if (this.isCapturing) return this.warn("The game is waiting for your text. Finish or cancel that first.");
    if (!this.#link.pending.some(({ line }) => line === command)) this.send(command);
  }

  /** The safety word. Without a link, it is the first thing sent when there is one. */
  stop() {
    this.show(STORY);
    this.#mustStop = this.status !== "live";
    if (this.#mustStop) this.warn("You are not connected. The game will stop as soon as you are.");
    else this.send("stop");
  }

  signal(name, fields) {
    if (this.status === "live") this.#link.signal(name, fields);
  }

  warn(text, conversation = this.shown) {
    this.conversations.add(conversation, { type: "notice", tone: "refusal", spans: [[text, "plain"]] });
    announce(text);
    this.changed();
  }

  reconnect() {
    if (this.status === "ended") this.#setStatus("connecting");
    this.#link.open();
  }

  /** Leave the game, then go to the choice of characters or the login. */
  async leave({ logOut = false } = {}) {
    if (this.status === "live" && !this.isCapturing) {
      await new Promise((resolve) => {
        this.onEnded = resolve;
        setTimeout(resolve, 3000);
        this.send("quit");
      });
    }
    this.#link.end();
    if (logOut) await post("logout").catch(() => {});
    location.assign("./");
  }

  // What the link reports.

  async linked(isResumed, lostLines) {
    for (const line of lostLines) this.finished(line, true);
    if (isResumed) return this.#setStatus("live");
    this.#hasEntered = false;
    this.mode = {};
    const { token } = this.#link;
    try {
      const { ticket } = await post("ticket", { character: this.character });
      if (this.#link.token !== token) return;
      this.#link.signal("Events", { on: true });
      this.#link.signal("Ticket", { ticket });
    } catch (failure) {
      if (this.#link.token !== token) return;
      if (!(failure instanceof Refusal)) return this.#link.drop();
      this.warn(failure.message);
      this.#link.end();
    }
  }

  lost() {
    if (!this.#hasEntered) this.#link.token = null;
    this.#setStatus("lost");
  }

  ended() {
    // The game hangs up before it reports the line that asked it to.
    for (const line of this.#link.pending.splice(0)) {
      if (line.draft && line.draft.mode !== "command" && !line.draft.text.startsWith("/")) this.finished(line, true);
    }
    this.#hasEntered = false;
    this.mode = {};
    this.#setStatus("ended");
    this.onEnded?.();
  }

  finished({ from, draft, isRefused }, isUnsure) {
    if (draft && (isRefused || isUnsure)) this.drafts.giveBack(from, draft);
    if (draft && isUnsure && !isRefused) this.warn(UNSURE, this.conversations.all.get(from));
    this.changed();
  }

  heard(kind, list, fields) {
    if (kind === "show") for (const block of list) this.#take(block);
    if (kind === "mode") this.mode = fields;
    if (kind === "event") this.#takeEvent(list[0], fields);
    // Only a refused ticket is answered without a login.
    if (!this.#hasEntered && kind === "show" && list[0]?.tone === "refusal") this.#link.end();
    this.changed();
  }

  #setStatus(status) {
    this.status = status;
    if (status === "live" && this.#mustStop) this.stop();
    this.changed();
  }

  #take(block) {
    const { conversations } = this;
    if (block.id && block.repeat !== "asked" && conversations.has(block)) return;
    const [running] = this.#link.pending;
    const asker = conversations.all.get(running?.from);
    const isMine = block.author === this.character;
    const home = conversations.homeOf(block);
    const places = new Set([home]);
    if (running && block.tone === "refusal") running.isRefused = true;
    // An answer is also shown where its line was typed, and a kept page under its heading.
    if (asker && (block.type === "notice" || (isMine && block.conversation))) places.add(asker);
    if (block.repeat === "missed") places.add(conversations.story);
    for (const place of places) conversations.add(place, block);

    const isNews = block.type === "post" && !isMine && block.repeat !== "asked";
    const isHidden = block.kind === "ooc" && !preferences.showsOoc;
    if (isNews && !isHidden) home.unread++;
    if (!isHidden && (home.kind !== "channel" || home === this.shown)) announce(textOf(block));
    if (isNews && block.kind === "page") this.#notify(`A page from ${block.author}.`, home.key);
  }

  #takeEvent(name, event) {
    if (name === "Struck") return this.conversations.strike(event.ids);
    if (name === "Mended") return this.conversations.mend([event.post]);
    if (name === "Backlog") return this.conversations.takeBacklog(event);
    const before = this.panels[name];
    this.panels[name] = event;
    if (name === "Channels") this.conversations.listChannels(event.channels);
    if (name === "Me") this.#become(event.name);
    if (name === "Fight" && event.is_your_move && !before?.is_your_move) this.#notify("It is your move.");
    if (name === "Order" && event.yet_to_pose[0] === this.character && before?.yet_to_pose[0] !== this.character) {
      this.#notify("It is your pose.");
    }
    if (name === "Questions" && event.questions.length > (before?.questions.length ?? 0)) {
      this.#notify("A question is waiting for you.");
    }
  }

  #notify(text, key = STORY) {
    notify(`${this.character} · ${this.title}`, text, () => this.show(key));
  }

  /** After `character play`, nothing of the last character's stays on the screen. */
  #become(name) {
    if (name !== this.character) {
      const { story } = this.conversations;
      const arrival = story.entries.slice(this.#storyLengthAtSend);
      this.conversations = new Conversations([{ ...story, entries: [] }]);
      for (const block of arrival) {
        this.conversations.add(this.conversations.story, block);
        if (block.conversation) this.conversations.add(this.conversations.homeOf(block), block);
      }
      Object.assign(this, { character: name, drafts: new Drafts(name), shownKey: STORY });
      history.replaceState(null, "", addressOf(name));
    }
    this.#hasEntered = true;
    this.#setStatus("live");
  }

  // A reload takes up the same link, so nobody else notices it. The bundle is stored only between
  // the two pages: a duplicated tab must not find it.

  #pack() {
    const { token, seen, lastNumber, pending } = this.#link;
    this.#link.release();
    if (!this.#hasEntered) return;
    const { character, panels, mode, shownKey } = this;
    const link = { token, seen, lastNumber, pending: pending.filter((line) => !line.isSecret) };
    const conversations = this.conversations.tails(CARRIED_OVER_A_RELOAD);
    inTab.write("reload", { character, panels, mode, shownKey, link, conversations });
  }

  #unpack() {
    const bundle = inTab.read("reload");
    inTab.write("reload", null);
    if (bundle?.character !== this.character) return;
    const { link, conversations, ...rest } = bundle;
    Object.assign(this.#link, link);
    Object.assign(this, rest, { conversations: new Conversations(conversations) });
    this.#hasEntered = true;
  }
}
