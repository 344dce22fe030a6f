// The side panels. Each is drawn from an event, and each button sends a command.

import { Switch } from "../controls.js";
import { html, useMemo } from "../ui.js";
import { FightPanel } from "./fight.js";
import { GmPanel } from "./gm.js";
import { MapPanel } from "./map.js";
import { Nothing } from "./parts.js";
import { RoomPanel } from "./room.js";
import { ScenePanel } from "./scene.js";
import { SheetPanel } from "./sheet.js";

const PANELS = { room: RoomPanel, map: MapPanel, sheet: SheetPanel, fight: FightPanel, gm: GmPanel };

function Absent({ game: { shown, status } }) {
  if (shown.kind === "scene" && !shown.listing) return html`<${Nothing} title="Nothing to show">You are no longer in this scene.<//>`;
  return status !== "live" && html`<${Nothing} title="Not connected">This will show once the link is back.<//>`;
}

export function Panels({ game, chosen, onChoose, onBuild }) {
  const { Viewing, Room, Order, Typing, Map, Sheet, Fight, GmScreen, Questions } = game.panels;
  const { shown, status, scenes: { arePanelsCurrent } } = game;
  const isSlow = shown.kind === "scene" || Boolean(Viewing?.stage);
  const options = {
    ...(isSlow ? { room: "Scene" } : { room: "Here", map: "Map" }),
    sheet: "Sheet",
    ...(arePanelsCurrent && Fight?.is_on && { fight: "Fight" }),
    ...(arePanelsCurrent && GmScreen?.is_on && { gm: "GM" }),
  };
  const name = chosen in options ? chosen : "room";
  const Panel = !arePanelsCurrent ? Absent : name === "room" && Viewing?.scene && Room ? ScenePanel : PANELS[name];
  const panel = useMemo(
    () => html`<${Panel} key=${Viewing?.scene?.number} game=${game} />`,
    [Panel, status, shown.listing, Viewing, Room, Order, Typing, Map, Sheet, Fight, GmScreen, Questions],
  );
  return html`
    <aside id="panels" aria-label="Panels">
      <div class="choices">
        <${Switch} label="Panel" options=${options} value=${name} onPick=${onChoose} />
        ${!isSlow && Map?.site && html`<button title="Open the editor of this Dream" onClick=${onBuild}>Build</button>`}
      </div>
      <section key=${name} class="panel" tabindex="0" aria-label=${options[name]}>${panel}</section>
    </aside>`;
}
