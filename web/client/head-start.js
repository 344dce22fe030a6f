// Logs in while the rest of the client is still loading, so that the link's waits and the processor's overlap.

import { loginSignals, openSocket, post, whoAmI } from "./api.js";
import { inTab } from "./storage.js";

// The address names the character, so each tab plays its own.
export const character = new URLSearchParams(location.search).get("as");
/** Null if the game did not answer. */
export const visitor = whoAmI().catch(() => null);

function begin() {
  const socket = openSocket();
  const unread = [];
  const write = (...message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
  socket.onmessage = (message) => unread.push(message);
  const greeted = new Promise((resolve) => socket.addEventListener("open", resolve)).then(() => write("hello", [], {}));

  async function logIn() {
    const account = await visitor;
    if (!account?.characters?.includes(character)) return false;
    const { ticket } = await post("ticket", { character }, account);
    await greeted;
    for (const [name, fields] of loginSignals(ticket)) write("signal", [name], fields);
    return true;
  }
  return { socket, unread, hasAsked: logIn().catch(() => false) };
}

/**
 * A `socket` that says hello by itself, its `unread` messages, and a promise of whether it `hasAsked` to log in.
 * A reloaded tab has none, since it takes up its old session.
 */
export const headStart = character && !inTab.read("session") ? begin() : null;

// Only now, or all the above would have waited its turn among them.
document.head.append(document.getElementById("modules").content);
