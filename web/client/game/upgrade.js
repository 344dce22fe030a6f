// A tab that was open through an upgrade takes up the new client, but never in the middle of a sentence.

const EDITION = new URL("..", import.meta.url).pathname.split("/").at(-2);
const LOOK_EVERY = 2000;

// A field that the game filled in has no words of the player's.
const edited = new WeakSet();
addEventListener("input", ({ target }) => edited.add(target), true);

/** A reload keeps the composer's draft, but not its caret, nor what is in any other field. */
function isBusy(game) {
  const isKept = (field) => field.id === "line" && game.drafts.isSaved && (document.hidden || field !== document.activeElement);
  const fields = [...document.querySelectorAll("textarea, input:not([type=radio], [type=checkbox])")];
  return game.status !== "live" || game.isAnswering || game.isHidingTyping || document.querySelector("dialog[open]")
    || fields.some((field) => edited.has(field) && field.value && !isKept(field));
}

export async function reloadIfUpgraded(game) {
  const page = await fetch("./").then((answer) => answer.ok && answer.text()).catch(() => null);
  if (!page || page.includes(`${EDITION}/play.js`) || game.isOutdated) return;
  game.isOutdated = true;
  game.changed();
  const timer = setInterval(() => {
    if (isBusy(game)) return;
    clearInterval(timer);
    location.reload();
  }, LOOK_EVERY);
}
