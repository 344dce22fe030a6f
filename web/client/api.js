// The site's login, which the client shares.

/** The server's own "no", in a sentence for the player. */
export class Refusal extends Error {}

async function answer(response) {
  const body = await response.json().catch(() => ({}));
  if (response.ok) return body;
  if (body.error && response.status < 500) throw new Refusal(body.error);
  throw new Error(`The server answered ${response.status}.`);
}

export const whoAmI = async () => answer(await fetch("/api/me", { cache: "no-store" }));

/** A login in another tab changes the token, so `account` must be fresh from whoAmI. */
export async function post(route, fields = {}, account = null) {
  const headers = { "X-CSRFToken": (account ?? (await whoAmI())).csrf };
  const body = new URLSearchParams(fields);
  return answer(await fetch(`/api/${route}`, { method: "POST", headers, body }));
}

export function openSocket() {
  const address = new URL("socket", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  return new WebSocket(address, "dreamhall.resume");
}

export const loginSignals = (ticket) => [["Events", { on: true, marks: true, changes: true }], ["Ticket", { ticket }]];

export const addressOf = (character) => `?${new URLSearchParams({ as: character })}`;
