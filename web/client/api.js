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

export async function post(route, fields = {}) {
  // A login in another tab changes the token, so it is never kept.
  const headers = { "X-CSRFToken": (await whoAmI()).csrf };
  const body = new URLSearchParams(fields);
  return answer(await fetch(`/api/${route}`, { method: "POST", headers, body }));
}

export const addressOf = (character) => `?${new URLSearchParams({ as: character })}`;
