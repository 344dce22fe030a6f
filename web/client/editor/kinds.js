// Each kind of form, and its fields. The game checks them all: these only say how to draw them.

const name = (placeholder) => ({ key: "name", label: "Name", required: true, placeholder });
const description = (placeholder) => ({ key: "description", label: "Description", type: "prose", placeholder });
const ROOM = [name("The Loft"), description("What does a visitor see, hear and smell here?")];
const WAYS = [
  { key: "there", label: "The way there", half: true, placeholder: "trapdoor;td" },
  { key: "back", label: "The way back", half: true, placeholder: "ladder" },
];
const DOORS = { "": "No door", open: "Open", closed: "Closed", locked: "Locked" };

/** Fields that share a `fold` are put away under it until they hold something. */
export const KINDS = {
  room: { noun: "room", fields: [...ROOM, { key: "ic", label: "In character", type: "toggle" }] },
  dig: { noun: "room", title: "A new room", button: "Add the room", fields: [ROOM[0], ...WAYS, ROOM[1]] },
  join: { noun: "exit", title: "Join two rooms", button: "Join them", fields: [{ key: "to", label: "To", type: "room", required: true }, ...WAYS] },
  exit: {
    noun: "exit",
    shelf: "Exits",
    fields: [
      { ...name(), half: true },
      { key: "aliases", label: "Other names", half: true },
      { key: "to", label: "Leads to", type: "room" },
      description("What someone sees who looks at it."),
      { key: "door", label: "Door", options: DOORS, half: true },
      { key: "key", label: "Its key", half: true, placeholder: "An item's name" },
      { key: "hidden", label: "Hidden", type: "toggle" },
      { key: "tell", label: "The traveller is told", fold: "When someone takes it", placeholder: "The rungs are cold." },
      { key: "leave", label: "Those left behind see their name, and", fold: "When someone takes it", placeholder: "climbs out of sight." },
      { key: "arrive", label: "Those ahead see their name, and", fold: "When someone takes it", placeholder: "climbs in, all cobwebs." },
      { key: "only", label: "Only these characters", fold: "Who may pass", placeholder: "Mira, Tobias" },
      { key: "group", label: "And this Group", fold: "Who may pass", half: true },
      { key: "ranks", label: "Or only its ranks", fold: "Who may pass", half: true },
    ],
  },
  prop: { noun: "prop", shelf: "Props", about: "It is listed with the room, and stays there.", fields: [name("millstone"), description()] },
  detail: { noun: "detail", shelf: "Details", about: "It is not listed: a visitor must think to look at it.", fields: [name("beam"), description()] },
  item: { noun: "item", shelf: "Items", about: "It can be carried about this Dream, and can be a door's key.", fields: [name("brass key"), description()] },
  npc: {
    noun: "NPC",
    shelf: "NPCs",
    about: "Builders and cues can speak as it.",
    fields: [
      name("The Miller"),
      description(),
      { key: "hidden", label: "Hidden until brought in", type: "toggle" },
      { key: "sheet", label: "Its ready-made sheet", fold: "Under a Group's rules" },
    ],
  },
  variant: { noun: "variant", shelf: "Variants", about: "Another description of the room, which a cue can put in place.", fields: [name("night"), description()] },
  cue: {
    noun: "cue",
    shelf: "Cues",
    about: "A few lines that make the room answer back.",
    fields: [name("creak"), { key: "text", label: "Its lines", type: "cue", placeholder: "when someone enters\ntell The floor creaks." }],
  },
};

export const joins = ({ kind }) => kind === "dig" || kind === "join";
export const isNew = (at) => joins(at) || (at.kind !== "room" && !at.name);
export const blank = ({ kind, preset }) =>
  ({ ...Object.fromEntries(KINDS[kind].fields.map(({ key, type }) => [key, type === "toggle" ? false : ""])), ...preset });
