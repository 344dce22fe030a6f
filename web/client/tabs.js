// The inbox, the story, slow scenes, the pages and the channels, each with its count of unread posts.

import { Icon, IconButton, Initial } from "./controls.js";
import { focusComposer } from "./composer/composer.js";
import { unreadIn } from "./game/conversations.js";
import { preferences } from "./preferences.js";
import { html, useEffect } from "./ui.js";

function Tab({ game, conversation, show }) {
  const { key, kind, label, count, listing, number } = conversation;
  const isDue = listing && (listing.is_your_turn || game.panels.Questions?.questions.some(({ scene }) => scene === number));
  return html`
    <button class=${`tab ${kind}`} aria-current=${conversation === game.shown} onClick=${() => show(key)}>
      <${Icon} name=${kind} />
      <bdi>${label}</bdi>
      ${isDue && html`${" "}<span class="due" title="Your turn"><span class="unseen">your turn</span></span>`}
      ${count > 0 && html`${" "}<span class="count">${count.toLocaleString("en")}<span class="unseen"> unread</span></span>`}
    </button>`;
}

export function Tabs({ game, onShow, onSettings }) {
  function show(key) {
    game.show(key);
    onShow();
    if (preferences.enterSends) focusComposer();
  }
  useEffect(() => {
    document.querySelector(".tab[aria-current=true]").scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [game.shown.key]);
  const of = (kind) => game.conversations.listed
    .filter((one) => one.kind === kind)
    .sort((a, b) => (a.number ?? 0) - (b.number ?? 0))
    .map((one) => html`<${Tab} key=${one.key} game=${game} conversation=${one} show=${show} />`);
  const [scenes, pages, channels] = [of("scene"), of("page"), of("channel")];
  const waiting = game.conversations.listed.filter((one) => one.count && (one !== game.shown || game.isCovered));
  const next = waiting.find(({ kind }) => kind !== "channel") ?? waiting[0];
  return html`
    <nav class="rail" aria-label="Conversations">
      <a class="brand" href="/" target="_blank"><img src="icon.svg" alt="" width="24" height="24" />${game.title}</a>
      <div class="tabs">
        ${of("inbox")}
        ${of("story")}
        ${scenes.length > 0 && html`
          <div role="group" aria-label="Slow scenes"><p class="label" aria-hidden="true">Slow scenes</p>${scenes}</div>`}
        <div role="group" aria-label="Pages">
          <p class="label" aria-hidden="true">Pages</p>
          ${pages.length ? pages : html`<p class="none">None yet.</p>`}
        </div>
        ${channels.length > 0 && html`
          <div role="group" aria-label="Channels"><p class="label" aria-hidden="true">Channels</p>${channels}</div>`}
      </div>
      ${next && html`
        <button class=${`all-unread ${next.kind}`} title=${`Go to ${next.label}`} onClick=${() => show(next.key)}>
          <span class="count">${unreadIn(waiting).toLocaleString("en")} unread</span><span class="unseen"> in all</span>
        </button>`}
      <div class="self">
        <${Initial} name=${game.character} /><bdi>${game.character}</bdi>
        <${IconButton} icon="settings" label="Settings" onClick=${onSettings} />
      </div>
    </nav>`;
}
