// The address names the character, so each tab plays its own.

import { whoAmI } from "./api.js";
import { Door, Unreachable } from "./door.js";
import { Game } from "./game/game.js";
import { Hall } from "./hall.js";
import { html, render } from "./ui.js";

const root = document.getElementById("app");

function play(account, character) {
  const game = new Game(account.game, character);
  const draw = () => render(html`<${Hall} game=${game} />`, root);
  let frame = 0;
  game.onChange = () => {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      draw();
    });
  };
  game.start();
  draw();
}

addEventListener("pageshow", (event) => event.persisted && location.reload());

const account = await whoAmI().catch(() => null);
const character = new URLSearchParams(location.search).get("as");
if (!account) render(html`<${Unreachable} />`, root);
else if (account.characters?.includes(character)) play(account, character);
else render(html`<${Door} account=${account} />`, root);
