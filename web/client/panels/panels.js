// The side panels. Each is drawn from an event, and each button sends a command.

import { Switch } from "../controls.js";
import { html, useMemo } from "../ui.js";
import { FightPanel } from "./fight.js";
import { MapPanel } from "./map.js";
import { RoomPanel } from "./room.js";
import { SheetPanel } from "./sheet.js";

const PANELS = { room: RoomPanel, map: MapPanel, sheet: SheetPanel, fight: FightPanel };

export function Panels({ game, chosen, onChoose }) {
  const { Room, Order, Typing, Map, Sheet, Fight, Questions } = game.panels;
  const options = { room: "Here", map: "Map", sheet: "Sheet", ...(Fight?.is_on && { fight: "Fight" }) };
  const name = chosen in options ? chosen : "room";
  const panel = useMemo(
    () => html`<${PANELS[name]} game=${game} />`,
    [name, Room, Order, Typing, Map, Sheet, Fight, Questions],
  );
  return html`
    <aside id="panels" aria-label="Panels">
      <${Switch} label="Panel" options=${options} value=${name} onPick=${onChoose} />
      <section key=${name} class="panel" tabindex="0" aria-label=${options[name]}>${panel}</section>
    </aside>`;
}
