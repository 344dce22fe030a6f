// One character at play in one tab: all that the screen shows, and all that it can ask for.

import { addressOf, loginSignals, post, Refusal } from "../api.js";
import { Drafts } from "../composer/drafts.js";
import { inTab } from "../storage.js";
import { claimTabId, Unsent } from "../unsent.js";
import { announce, forgetAnnounced, notify, startAnnouncing } from "./attention.js";
import { Conversations, INBOX, STORY, unreadIn } from "./conversations.js";
import { StrayLetters } from "./letters.js";
import { Link } from "./link.js";
import { Marks } from "./marks.js";
import { identify, Outbox } from "./outbox.js";
import { notifyOfTurn, spliced } from "./panel-events.js";
import { SceneTabs } from "./scenes.js";
import { sort } from "./sorting.js";
import { reloadIfUpgraded } from "./upgrade.js";

const CARRIED_OVER_A_RELOAD = 300;
const STOP = /^(scene \d+=)?stop$/;

export class Game {
  /** connecting, live, lost or ended */
  status = "connecting";
  /** The latest event of each name. */
  panels = {};
  mode = {};
  conversations = new Conversations();
  scenes = new SceneTabs(this);
  shownKey = STORY;
  /** Whether the panels hide the conversation, as they can on a narrow screen. */
  isCovered = false;
  /** How many lines the player has sent. */
  sentCount = 0;
  /** The state of the editor of Dreams, once that has been opened. */
  workshop = null;
  /** Whether the server has a newer client than this one. */
  isOutdated = false;
  onChange = () => {};
  unsent = null;
  #link = new Link(this);
  #marks = new Marks((name, fields) => this.#link.signal(name, fields));
  #letters = new StrayLetters(this, this.#link);
  /** A promise of whether the head start has asked to log in. It holds for the first link alone. */
  #hasAsked = null;
  #tab = claimTabId();
  #hasEntered = false;
  /** Safety words that wait for a link. */
  #stops = new Set();
  #lastNewsKey = 0;
  /** What the running line has shown since it changed the mode, as `character play` does first. */
  #arrival = null;

  constructor(title, character) {
    this.title = title;
    this.#takeUp(character);
  }

  get shown() {
    const wanted = this.conversations.all.get(this.shownKey);
    return wanted && !wanted.isClosed ? wanted : this.conversations.story;
  }

  /** The key of the tab where a button's answer belongs. */
  get desk() {
    return ["scene", INBOX].includes(this.shown.kind) ? this.shown.key : STORY;
  }

  get isInSight() {
    return !document.hidden && !this.isCovered;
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

  start(headStart) {
    this.#unpack();
    addEventListener("pagehide", () => this.#pack());
    document.addEventListener("visibilitychange", () => {
      this.#marks.flush();
      this.changed();
    });
    startAnnouncing();
    this.#hasAsked = headStart?.hasAsked;
    this.#link.open(headStart);
    this.changed();
  }

  changed() {
    this.scenes.keepUp();
    const unread = unreadIn(this.conversations.listed);
    const title = `${unread ? `(${unread}) ` : ""}${this.character} · ${this.title}`;
    if (document.title !== title) document.title = title;
    this.onChange();
  }

  show(key) {
    if (key !== this.shown.key && !this.shown.unread.length) this.shown.newFrom = null;
    if (key !== INBOX) this.conversations.inbox.entries = [];
    if (this.conversations.all.has(key)) this.conversations.all.get(key).isClosed = false;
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

  /** The reader has this notice on the screen. The game keeps such news until it is read. */
  markNewsRead({ key, place }) {
    if (key <= this.#lastNewsKey) return;
    this.#lastNewsKey = key;
    this.#marks.move("news", place);
  }

  /** The reader has this post on the screen. */
  markRead(conversation, entry) {
    const waited = conversation.unread.length;
    if (waited) conversation.readThrough(entry);
    if (conversation.unread.length < waited) this.changed();
    if (!entry.place || conversation.indexOf(entry.id) <= conversation.indexOf(conversation.markedId)) return;
    const { count } = conversation;
    conversation.markedId = entry.id;
    this.#marks.move(conversation.key, entry.place);
    if (conversation.count !== count) this.changed();
  }

  /** A line from the composer, with the fields of a letter in the outbox. */
  write({ line, isForRoom, ...fields }) {
    const { key: from, kind, name, prefix } = this.shown;
    const room = isForRoom && identify(this.panels.Room);
    const conversation = prefix && { kind, name, prefix };
    const { id } = this.outbox.add({ ...fields, line, from, room, conversation, wasCapturing: this.isCapturing });
    this.send(line, { id, from, isSecret: fields.isSecret });
  }

  send(line, { from = STORY, ...about } = {}) {
    this.#link.send(line, { ...about, from, isPrompted: this.isHidingTyping });
    this.conversations.inbox.entries = [];
    if (from === this.shown.key) Object.assign(this.shown, { position: null, newFrom: null });
    this.sentCount++;
    this.changed();
  }

  /** A button's command. It is not sent again while the game has yet to answer it. */
  act(command) {
    if (this.status !== "live") return this.warn("You are not connected, so that was not sent.");
    if (this.isCapturing) return this.warn("The game is waiting for your text. Finish or cancel that first.");
    if (!this.#link.pending.some(({ line }) => line === command)) this.send(command, { from: this.desk });
  }

  /** The same, for the table that is in view. */
  actHere(command) {
    if (this.shown.key === INBOX) this.show(STORY);
    this.act(this.scenes.address(command));
  }

  /** The safety word, for the scene in view. Without a link, it is the first thing sent when there is one. */
  stop() {
    const scene = this.scenes.inView;
    if (!scene) this.show(STORY);
    // An open editor would take a scene's own for text.
    if (!scene || this.isCapturing) this.#stops.add("stop");
    if (scene) this.#stops.add(`${scene.prefix}stop`);
    if (this.status === "live") this.#sendStops();
    else this.warn("You are not connected. The game will stop as soon as you are.");
  }

  #sendStops() {
    if (this.#stops.has("stop")) this.show(STORY);
    for (const line of this.#stops) this.send(line, { from: this.desk });
    this.#stops.clear();
  }

  signal(name, fields) {
    if (this.status === "live") this.#link.signal(name, fields);
  }

  warn(text, conversation = this.shown) {
    conversation.add({ type: "notice", tone: "refusal", spans: [[text, "plain"]] });
    announce(text);
    this.changed();
  }

  reconnect() {
    if (this.status === "ended") this.#setStatus("connecting");
    this.#link.open();
  }

  /** Leave the game, then go to the choice of characters or the login. */
  async leave() {
    this.#marks.flush();
    if (this.status === "live" && !this.isCapturing) {
      await new Promise((resolve) => {
        this.onEnded = resolve;
        setTimeout(resolve, 3000);
        this.send("quit");
      });
    }
    this.#link.end();
    location.assign("./");
  }

  // What the link reports.

  async linked(isResumed, lostLines) {
    for (const { line } of lostLines) if (STOP.test(line)) this.#stops.add(line);
    if (isResumed) {
      this.#marks.repeat();
      this.#link.signal("More", {});
      return this.#goLive();
    }
    this.#hasEntered = false;
    this.mode = {};
    this.#marks.forget();
    for (const one of this.conversations.all.values()) one.startAfresh();
    const { token } = this.#link;
    try {
      if (await this.#hasAsked) return;
      const { ticket } = await post("ticket", { character: this.character });
      if (this.#link.token !== token) return;
      for (const [name, fields] of loginSignals(ticket)) this.#link.signal(name, fields);
    } catch (failure) {
      if (this.#link.token !== token) return;
      if (!(failure instanceof Refusal)) return this.#link.drop();
      this.warn(failure.message);
      this.#link.end();
    }
  }

  lost() {
    this.#hasAsked = null;
    if (!this.#hasEntered) this.#link.token = null;
    this.#setStatus("lost");
  }

  ended() {
    this.#hasAsked = null;
    // The game hangs up before it reports the command that asked it to. A post waits for the next login.
    const [running] = this.#link.pending.splice(0);
    if (!this.outbox.get(running?.id)?.preview) this.outbox.remove(running?.id);
    this.#hasEntered = false;
    this.mode = {};
    this.#setStatus("ended");
    this.onEnded?.();
  }

  isStillMeant(line) {
    return this.#letters.isStillMeant(line);
  }

  finished({ id }, { refused }) {
    const letter = this.outbox.get(id);
    if (refused && letter?.draft) this.drafts.giveBack(letter.from, letter.draft);
    this.outbox.remove(id);
    this.#arrival = null;
    this.changed();
  }

  heard(kind, list, fields) {
    if (kind === "show") this.#takeAll(list);
    if (kind === "show") this.#arrival?.push(...list);
    if (kind === "mode") {
      this.mode = fields;
      this.#arrival = this.isAnswering ? [] : null;
    }
    if (kind === "event") this.#takeEvent(list[0], fields);
    // Only a refused ticket is answered without a login.
    if (!this.#hasEntered && kind === "show" && list[0]?.tone === "refusal") this.#link.end();
    this.changed();
  }

  #setStatus(status) {
    this.status = status;
    this.changed();
  }

  #goLive() {
    this.#hasEntered = true;
    this.status = "live";
    this.#sendStops();
    // Before the panels turn to a scene, since a letter is checked against the room.
    this.#letters.askAfter();
    this.scenes.askAgain();
    this.changed();
  }

  #takeAll(blocks) {
    const { shown, isAnswering } = this;
    const start = shown.entries.length;
    for (const block of blocks) sort(this, block, this.#link.pending[0]?.from);
    // What is asked for again, as by `recall`, is read from its top.
    const top = isAnswering && blocks.some(({ repeat }) => repeat === "asked") && shown.entries[start];
    if (top) shown.position ??= { isAtNews: true, from: top.key };
  }

  #takeEvent(name, event) {
    const { conversations } = this;
    if (this.workshop?.take(name, event)) return;
    if (name === "Struck") return conversations.strike(event.ids);
    if (name === "Mended") return conversations.mend(event.post);
    if (name === "ScenePosts") return this.scenes.takePosts(event);
    if (name === "Backlog") return this.#takeBacklog(event);
    if (name === "Earlier") return conversations.takeEarlier(event);
    if (name === "Read") return conversations.find(event.conversation)?.readElsewhere(event);
    if (name === "Behind") return this.#link.signal("More", {});
    if (name === "Sent") return this.#letters.settle(event);
    if (name === "Changed") return this.#takeEvent(event.panel, spliced(this.panels[event.panel], event.splices));
    if (name === "Room") event.people = event.people.map((one) => ({ ...one, is_you: one.name === this.character }));
    const before = this.panels[name];
    this.panels[name] = event;
    if (name === "Channels") conversations.listChannels(event.channels);
    if (name === "Me" && event.name !== this.character) this.#become(event.name);
    if (name === "Me" && !this.#hasEntered) this.#goLive();
    if (name === "Scenes") this.scenes.list(event, this.#link.pending[0]?.line);
    if (name === "Viewing") this.scenes.followStage(event, before);
    if (name === "Inbox") this.scenes.takeInbox(event, before);
    notifyOfTurn(this, name, event, before);
  }

  /** It follows each login, and each restart of the game. */
  #takeBacklog(event) {
    this.scenes.unload();
    this.conversations.takeBacklog(event);
    reloadIfUpgraded(this);
  }

  notify(text, key = STORY) {
    notify(`${this.character} · ${this.title}`, text, () => this.show(key));
  }

  #takeUp(character) {
    this.unsent?.close();
    const unsent = (this.unsent = new Unsent(character, this.#tab));
    Object.assign(this, { character, workshop: null, drafts: new Drafts(unsent), outbox: new Outbox(unsent) });
    unsent.inherit((kind, name, value) => {
      if (kind === "draft") this.drafts.inherit(name, value);
      else if (kind === "building") unsent.add(kind, name, value);
      else this.outbox.add(value);
    }).then(() => {
      this.scenes.showDrafts();
      this.#letters.askAfter();
      this.changed();
    });
  }

  /** After `character play`, nothing of the last character's stays on the screen, or in the live log. */
  #become(name) {
    for (const { id } of this.#link.pending) this.outbox.remove(id);
    this.#takeUp(name);
    this.#marks.forget();
    this.#lastNewsKey = 0;
    forgetAnnounced();
    for (const panel of ["Inbox", "Scenes", "OpenScenes", "Viewing"]) delete this.panels[panel];
    Object.assign(this, { conversations: new Conversations(), shownKey: STORY });
    for (const block of this.#arrival ?? []) sort(this, block);
    history.replaceState(null, "", addressOf(name));
  }

  // A reload takes up the same link, so nobody else notices it. The bundle is stored only between
  // the two pages: a duplicated tab must not find it.

  #pack() {
    this.#marks.flush();
    const { token, seen, lastNumber, pending } = this.#link;
    this.#link.release();
    if (!this.#hasEntered) return;
    this.scenes.emptyTheRest();
    const { character, panels, mode, shownKey } = this;
    const link = { token, seen, lastNumber, pending: pending.filter((line) => !line.isSecret) };
    const conversations = [...this.conversations.all.values()].map((one) => one.tail(CARRIED_OVER_A_RELOAD));
    inTab.write("session", { character, panels, mode, shownKey, link, conversations });
  }

  #unpack() {
    const bundle = inTab.read("session");
    inTab.write("session", null);
    if (bundle?.character !== this.character) return;
    const { link, conversations, ...rest } = bundle;
    Object.assign(this.#link, link);
    Object.assign(this, rest, { conversations: new Conversations(conversations) });
    this.#hasEntered = true;
  }
}
