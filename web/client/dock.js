// What waits on the player, just above the composer: a lost link, questions, a move in a fight.

import { focusComposer } from "./composer/composer.js";
import { STORY } from "./game/conversations.js";
import { Moves, whoseMove } from "./panels/fight.js";
import { capital, html, series } from "./ui.js";

const QUICK_MOVES = 3;

function Connection({ game }) {
  const again = (label) => html`<button onClick=${() => game.reconnect()}>${label}</button>`;
  return html`
    <div role="status">
      ${game.status === "lost" && html`
        <div class="waiting lost">
          <p><b>Reconnecting…</b> Keep writing: your words are safe here.</p>
          ${again("Try now")}
        </div>`}
      ${game.isOutdated && game.status === "live" && html`
        <div class="waiting">
          <p><b>The game has been updated.</b> This page will reload once you are not writing.</p>
          <button onClick=${() => location.reload()}>Reload now</button>
        </div>`}
      ${game.status === "ended" && html`
        <div class="waiting">
          <p><b>You have left the game.</b></p>
          <div class="buttons">${again("Come back")}<a class="button" href="./">Characters</a></div>
        </div>`}
    </div>`;
}

export function Question({ game, question: { text, yes, no, preview } }) {
  const answer = (command) => () => {
    game.act(command);
    if (matchMedia("(pointer: fine)").matches) focusComposer();
  };
  return html`
    <div class="waiting" role="group" aria-label=${text}>
      <p>${text}</p>
      <div class="buttons">
        ${preview && html`<button onClick=${() => { game.show(STORY); game.act(preview); }}>Read it first</button>`}
        <button onClick=${answer(yes)}>Yes</button>
        <button onClick=${answer(no)}>No</button>
      </div>
    </div>`;
}

/** Where the panels are folded away, the likeliest moves are here. */
function QuickMoves({ game, onMore }) {
  const fight = game.panels.Fight;
  const moves = fight.actions.filter(({ group }) => ["answer", "attack", "other"].includes(group)).slice(0, QUICK_MOVES);
  return html`
    <div class="quick" role="group" aria-label=${whoseMove(fight)}>
      <div>${fight.acting_for && html`<b><bdi>${fight.acting_for}</bdi>:</b>`}<${Moves} game=${game} moves=${moves} /></div>
      <button onClick=${onMore}>More…</button>
    </div>`;
}

const OnStage = ({ game, scene }) => html`
  <div class="waiting">
    <p>You stand on the stage of <bdi>${scene.label}</bdi>. What is written there is in its tab.</p>
    <div class="buttons">
      <button onClick=${() => game.show(scene.key)}>Open it</button>
      <button onClick=${() => game.act("scene back")}>Step back</button>
    </div>
  </div>`;

export function Dock({ game, questions, fight, onFight }) {
  const canMove = game.status === "live" && fight?.is_your_move && !questions.length;
  const stage = game.shown.key === STORY && game.scenes.underfoot;
  return html`
    <div class="dock">
      <${Connection} game=${game} />
      ${stage && html`<${OnStage} game=${game} scene=${stage} />`}
      ${questions.length > 1 && html`<p class="asked">${questions.length} questions wait for you</p>`}
      ${questions.map((one) => html`<${Question} key=${one.id} game=${game} question=${one} />`)}
      ${canMove && html`<${QuickMoves} game=${game} onMore=${onFight} />`}
    </div>`;
}

export function Writing({ names }) {
  const who = names.length > 3 ? "Several people" : capital(series(names));
  return html`<p class="typing">${names.length > 0 && `${who} ${names.length > 1 ? "are" : "is"} writing…`}</p>`;
}
