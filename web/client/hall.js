// The screen of play.

import { Composer, focusComposer, ReadOnly, SecretBox } from "./composer/composer.js";
import { Icon } from "./controls.js";
import { Dock, Writing } from "./dock.js";
import { useKeptFocus } from "./focus.js";
import { INBOX, STORY } from "./game/conversations.js";
import { Answers, Inbox } from "./inbox.js";
import { Panels } from "./panels/panels.js";
import { Settings } from "./settings.js";
import { MORE } from "./story/prose.js";
import { Story } from "./story/story.js";
import { Tabs } from "./tabs.js";
import { capital, classes, html, useLayoutEffect, useRef, useState } from "./ui.js";

// As in styles/hall.css.
const NARROW = matchMedia("(max-width: 49.99rem)");

const OPENS_A_SCENE = /^scene read (\d+)$/;

function SceneTitle({ scene: { label, number, listing } }) {
  const state = !listing ? "" : listing.state !== "open" ? capital(listing.state) : listing.is_watching && "Reading along";
  const notes = [`Slow scene ${number}`, state, listing?.is_your_turn && "Your turn"];
  return html`<h1><bdi>${label}</bdi></h1><p>${notes.filter(Boolean).join(" · ")}</p>`;
}

function Title({ game }) {
  const { kind, name } = game.shown;
  const room = game.panels.Room;
  if (kind === "scene") return html`<${SceneTitle} scene=${game.shown} />`;
  if (kind === INBOX) return html`<h1>${name}</h1><p>What waits for <bdi>${game.character}</bdi></p>`;
  if (kind !== STORY) {
    const close = html`Private · <button class="link" onClick=${() => game.close(game.shown)}>Close this tab</button>`;
    return html`<h1><bdi>${name}</bdi></h1><p>${kind === "page" ? close : "Channel"}</p>`;
  }
  if (!room) return html`<h1>${game.title}</h1><p>Stepping in…</p>`;
  if (!game.scenes.arePanelsCurrent) return html`<h1>${name}</h1><p>Where you stand</p>`;
  const where = [
    room.is_ic ? "In character" : "Out of character",
    room.timestop?.state === "running" && "Timestop",
    room.scene?.title || (![room.dream, `The ${room.dream}`].includes(room.name) && room.dream),
  ];
  return html`<h1><bdi>${room.name}</bdi></h1><p>${where.filter(Boolean).join(" · ")}</p>`;
}

function Box({ game }) {
  const { key, kind, canPlay } = game.shown;
  if (game.isHidingTyping) return html`<${SecretBox} game=${game} />`;
  if (kind === INBOX) return html`<${Answers} game=${game} />`;
  return html`<${kind === "scene" && !canPlay ? ReadOnly : Composer} key=${`${game.character}/${key}`} game=${game} />`;
}

export function Hall({ game }) {
  const [panel, setPanel] = useState("room");
  // On a narrow screen the panels take the story's place.
  const [isUnfolded, setUnfolded] = useState(false);
  const [isSetting, setSetting] = useState(false);
  const [Editor, setEditor] = useState(null);
  const unfolder = useRef();
  const keptFocus = useKeptFocus();
  const { shown, panels } = game;
  game.isCovered = (isUnfolded && NARROW.matches) || Boolean(Editor);
  const table = game.scenes.arePanelsCurrent ? panels : {};
  const isFighting = Boolean(table.Fight?.is_on);

  useLayoutEffect(() => setPanel(isFighting && panel !== "gm" ? "fight" : panel === "fight" ? "room" : panel), [isFighting]);
  useLayoutEffect(() => setUnfolded(false), [game.sentCount, shown.key]);
  useLayoutEffect(() => {
    NARROW.onchange = () => game.changed();
  }, []);
  useLayoutEffect(() => {
    if (isUnfolded) document.querySelector("#panels :checked").focus();
  }, [isUnfolded]);

  function offerCommand({ target }) {
    const command = target.closest("[data-command]")?.dataset.command;
    if (!command) return;
    if (command === MORE) return game.act(MORE);
    if (command === INBOX) return game.show(INBOX);
    const scene = game.scenes.numbered(command.match(OPENS_A_SCENE)?.[1]);
    if (scene?.listing) return game.show(scene.key);
    const tab = shown.canPlay ? shown.key : STORY;
    game.drafts.offer(tab, shown.canPlay ? command.replace(shown.prefix, "") : command);
    game.show(tab);
    setUnfolded(false);
    requestAnimationFrame(focusComposer);
  }

  async function build() {
    try {
      const editor = await import("./editor/editor.js");
      setEditor(() => editor.Editor);
    } catch {
      setUnfolded(false);
      game.warn("The editor could not be fetched. Check your connection, and reload the page.");
    }
  }

  function fold({ key }) {
    if (key !== "Escape" || !isUnfolded) return;
    setUnfolded(false);
    unfolder.current.focus();
  }

  const asked = (game.status === "live" && panels.Questions?.questions) || [];
  // A slow scene's questions wait in its tab, and the inbox lists them all.
  const questions = asked.filter(({ scene }) => shown.key !== INBOX && (!scene || scene === shown.number || !game.scenes.numbered(scene)?.listing));
  const isTable = shown.key === STORY || shown.kind === "scene";
  const key = `${game.character}/${shown.key}`;
  return html`
    <div class=${classes("hall", isUnfolded && "unfolded")} data-status=${game.status}
      onClick=${offerCommand} onKeyDown=${fold} ...${keptFocus}>
      <header>
        <button class="skip" onClick=${focusComposer}>Skip to the composer</button>
        <button class="square unfolder" ref=${unfolder} aria-label="Panels" aria-controls="panels"
          aria-expanded=${isUnfolded} onClick=${() => setUnfolded(!isUnfolded)}>
          <${Icon} name=${isUnfolded ? "close" : "panels"} />
        </button>
        <div class="title"><${Title} game=${game} /></div>
        <button class="stop" onClick=${() => game.stop()}
          title=${`The safety word: ends your part in ${shown.listing ? "this scene" : "anything"}, at once`}>
          <${Icon} name="stop" />Stop
        </button>
      </header>
      <${Tabs} game=${game} onShow=${() => setUnfolded(false)} onSettings=${() => setSetting(true)} />
      <main>
        <${shown.key === INBOX ? Inbox : Story} key=${key} game=${game} conversation=${shown} docked=${questions} />
        <div class="desk">
          <${Dock} game=${game} questions=${questions} fight=${table.Fight} onFight=${() => { setPanel("fight"); setUnfolded(true); }} />
          <${Writing} names=${(isTable && game.status === "live" && table.Typing?.names) || []} />
          <${Box} game=${game} />
        </div>
      </main>
      <${Panels} game=${game} chosen=${panel} onChoose=${setPanel} onBuild=${build} />
      ${Editor && html`<${Editor} key=${game.character} game=${game} onClose=${() => setEditor(null)} />`}
      ${isSetting && html`<${Settings} game=${game} onClose=${() => setSetting(false)} />`}
    </div>`;
}
