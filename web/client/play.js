// Shows the game, or the door to it.

import { ignoreRepeatedPresses } from "./clicks.js";
import { Door, Unreachable } from "./door.js";
import { Game } from "./game/game.js";
import { Hall } from "./hall.js";
import { character, headStart, visitor } from "./head-start.js";
import { onLogOutElsewhere } from "./logout.js";
import { inTab } from "./storage.js";
import { Looks } from "./story/looks.js";
import { html, render } from "./ui.js";

const root = document.getElementById("app");

function play(account) {
  const game = new Game(account.game, character);
  const draw = () => render(html`<${Looks} me=${game.panels.Me}><${Hall} game=${game} /><//>`, root);
  let frame = 0;
  game.onChange = () => {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      draw();
    });
  };
  onLogOutElsewhere(() => game.leave());
  game.start(headStart?.socket.readyState <= WebSocket.OPEN ? headStart : null);
  draw();
}

function showDoor(account) {
  // What this tab carried over a reload is not for whoever comes next.
  inTab.write("session", null);
  onLogOutElsewhere(() => location.assign("./"));
  render(html`<${Door} account=${account} />`, root);
}

ignoreRepeatedPresses();
addEventListener("pageshow", (event) => event.persisted && location.reload());

const account = await visitor;
if (account?.characters?.includes(character)) play(account);
else {
  headStart?.socket.close();
  if (account) showDoor(account);
  else render(html`<${Unreachable} />`, root);
}
