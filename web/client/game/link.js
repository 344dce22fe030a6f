// A websocket that comes back by itself, with nothing missed and nothing sent twice.
// docs/developers/websocket.md describes the protocol.

import { openSocket } from "../api.js";

const PING_EVERY = 20_000;
const PATIENCE = 10_000;
const LONGEST_WAIT = 15_000;
const CONFIRM_EVERY = 200;
const FOR_GOOD = 1000;

export class Link {
  token = null;
  seen = 0;
  lastNumber = 0;
  /** Lines that the game has not finished, oldest first: `{n, line}`, perhaps an `id`, and whatever the sender added. */
  pending = [];
  #socket = null;
  #isLinked = false;
  #failures = 0;
  #timer = 0;
  #isWaiting = false;
  /** While a resumed session replays what was missed: the number of the last line that it had. */
  #taken = null;

  /**
   * `listener` has linked(isResumed, lostLines), isStillMeant(line), heard(kind, list, fields),
   * finished(line, done), lost() and ended().
   */
  constructor(listener) {
    this.listener = listener;
    addEventListener("online", () => this.check());
    document.addEventListener("visibilitychange", () => document.hidden || this.check());
  }

  /** `headStart` is that of head-start.js. */
  open(headStart) {
    this.release();
    const socket = (this.#socket = headStart?.socket ?? openSocket());
    if (!headStart) socket.onopen = () => this.#write("hello", [], { token: this.token, seen: this.seen });
    socket.onmessage = ({ data }) => this.#read(...JSON.parse(data));
    socket.onclose = ({ code }) => (code === FOR_GOOD ? this.end() : this.drop());
    this.#after(PATIENCE, () => this.drop());
    for (const message of headStart?.unread.splice(0) ?? []) socket.onmessage?.(message);
  }

  /** Stop listening, and leave the socket to the browser. */
  release() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket = this.#taken = null;
    this.#isLinked = this.#isWaiting = false;
  }

  /** Give up on this socket, and try another soon. */
  drop() {
    // Any code but 1000 asks the server to hold the session.
    this.#socket?.close(4000);
    this.release();
    this.#isWaiting = true;
    const wait = Math.min(LONGEST_WAIT, 400 * 2 ** this.#failures++);
    this.#after(wait * (0.75 + Math.random() / 2), () => this.open());
    this.listener.lost();
  }

  end() {
    this.#socket?.close(FOR_GOOD);
    this.release();
    this.token = null;
    this.listener.ended();
  }

  /** Find out now whether there is a link to be had. */
  check() {
    if (this.#isWaiting) this.open();
    else if (this.#isLinked) this.#ping();
  }

  send(text, about) {
    // Half of a surrogate pair is not valid JSON to the server.
    const line = text.replace(/\p{Surrogate}/gu, "\uFFFD");
    const n = ++this.lastNumber;
    this.pending.push({ ...about, n, line });
    if (!this.#isLinked || this.#taken !== null) return;
    this.#write("text", [line], { n, id: about.id });
    this.#ping();
  }

  signal(name, fields) {
    if (this.#isLinked) this.#write("signal", [name], fields);
  }

  #write(...message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #after(delay, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, delay);
  }

  #ping() {
    this.#write("seen", [], { count: this.seen });
    this.#after(PATIENCE, () => this.drop());
  }

  #read(kind, list, fields) {
    this.#after(PING_EVERY, () => this.#ping());
    if (kind === "pong") return this.#taken !== null && this.#sendAgain();
    if (kind === "link") return this.#link(fields);
    if (++this.seen % CONFIRM_EVERY === 0) this.#ping();
    if (kind !== "done") return this.listener.heard(kind, list, fields);
    const line = this.pending.find(({ n }) => n === fields.n);
    this.pending = this.pending.filter(({ n }) => n > fields.n);
    if (line) this.listener.finished(line, fields);
  }

  #link({ token, resumed, taken }) {
    this.token = token;
    this.#isLinked = true;
    this.#failures = 0;
    if (resumed) {
      // The pong follows the replay, which may show that the character has moved.
      this.#taken = taken;
      return this.#ping();
    }
    this.seen = this.lastNumber = 0;
    this.listener.linked(false, this.pending.splice(0));
  }

  #sendAgain() {
    const taken = this.#taken;
    this.#taken = null;
    this.pending = this.pending.filter((line) => line.n <= taken || this.listener.isStillMeant(line));
    for (const { n, id, line } of this.pending) if (n > taken) this.#write("text", [line], { n, id });
    this.listener.linked(true, []);
  }
}
