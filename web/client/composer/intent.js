// What a draft means: the line to send, where it goes, and how it will begin.

export const POST_LIMIT = 16_000;
const LONGEST_LINE = 256 * 1024;

const SAFETY_WORD = /^\s*(?:please,? )?[+@/]?stop(?:,? (?:please|now))*\s*[.!]*\s*$/i;
const LOGIN = /^\s*\/?[+@]?(?:connect|create|login|password|con?|cr)\s+\S/i;
const SMILEY = /^.-?[()DPp3/|](?!\w)/;
const JOINS_THE_NAME = /^['’,]/;
const SIGIL = /^[:;>\\]/;

function holdsPassword(line, mode) {
  const isSentence = /^\s*\p{Lu}\p{Ll}/u.test(line) && line.trim().split(/\s+/).length > 5;
  return LOGIN.test(line) && (mode === "command" || !isSentence);
}

export function withoutPasswords(draft) {
  const lines = draft.text.split("\n").filter((line) => !holdsPassword(line, draft.mode));
  return { ...draft, text: lines.join("\n") };
}

const posed = (me, text) => (JOINS_THE_NAME.test(text) ? me + text : `${me} ${text}`);
const isPose = (text) => /^[:;]/.test(text) && !SMILEY.test(text);
const remarked = (me, text) => (isPose(text) ? posed(me, text.slice(1).trim()) : `${me}: ${text}`);

function said(me, text) {
  if (isPose(text)) return remarked(me, text);
  return /^["“]/.test(text) ? `${me} says, ${text}` : `${me} says, "${text}"`;
}

function pose(text, { me, commands }) {
  if (/^[:;]/.test(text)) return { line: text, preview: posed(me, text.slice(1).trim()) };
  const afterName = text.startsWith(me) ? text.slice(me.length) : "";
  if (/^[ '’,]/.test(afterName)) return { line: `pose ${afterName.trim()}`, preview: text };
  if (/^["“][^"“”]*$/.test(text)) return { line: `say ${text}`, preview: `${said(me, text)}"` };
  if (/^[\p{Lu}"“]/u.test(text) && commands.includes("post")) {
    return { line: `post ${text}`, preview: `${me}: ${text}` };
  }
  return { line: `pose ${text}`, preview: posed(me, text) };
}

/** The longest command's name that the text opens with. */
function commandIn(text, names) {
  const words = text.replace(/^[+@]/, "").toLowerCase().split(/[\s/=]+/, 2);
  return [words.join(" "), words[0]].find((name) => names.includes(name));
}

function looksLikeCommand(text, { commands, exits, isAsked }) {
  if (withoutPasswords({ text }).text !== text && !text.includes("\n")) return true;
  if (exits.includes(text) || /^(ooc |>\S)/.test(text)) return true;
  const name = commandIn(text, [...commands, "p", "tell", "l"]);
  if (!name) return false;
  if (/^[+@]/.test(text) || /^\S+ [^=\n.!?]{0,60}=/.test(text)) return true;
  if (name === "yes" || name === "no") return isAsked && /^(yes|no)( \d+)?$/.test(text);
  if (!/^\p{Ll}/u.test(text)) return false;
  if (["say", "pose", "emit", "reply", "desc", "pub", "newbie"].includes(name)) return true;
  return text.split(/\s+/).length <= 4 && !/[.!?…"”]$/.test(text);
}

export function asCommand(text, { paragraphs }) {
  const intent = { kind: "command", where: "Command", line: text, preview: text };
  // The game posts any other line of several paragraphs to the room.
  if (text.includes("\n") && !SIGIL.test(text) && !(/^[+@]?\p{Ll}/u.test(text) && commandIn(text, paragraphs))) {
    intent.problem = "Send one command at a time. To post these lines, choose Say or Pose.";
  }
  return intent;
}

function asProse(text, { mode, to }, context) {
  const { me, conversation, room } = context;
  if (conversation.prefix) {
    const words = text.replace(/^\/me /, ":");
    const where = conversation.kind === "page" ? `Page to ${conversation.name}` : `On ${conversation.name}`;
    return { kind: conversation.kind, where, line: conversation.prefix + words, preview: remarked(me, words) };
  }
  if (mode === "page") {
    const names = to.trim();
    const problem = !names || names.includes("=") ? "Say whom the page is for, by their whole name." : "";
    const where = names ? `Page to ${names}` : "Page";
    return { kind: "page", where, line: `page ${names}=${text}`, preview: remarked(me, text), problem };
  }
  const where = `To ${room}`;
  if (mode === "ooc") {
    return { kind: "ooc", where: `${where}, OOC`, line: `ooc ${text}`, preview: `(${remarked(me, text)})` };
  }
  if (mode === "pose") return { kind: "room", where, ...pose(text, context) };
  return { kind: "room", where, line: `say ${text}`, preview: said(me, text) };
}

function read(draft, context) {
  const text = draft.text.trim();
  if (text.split("\n").some((line) => SAFETY_WORD.test(line))) {
    const preview = "Ends your part in everything, at once. To say it in the story, put it in quotes.";
    return { kind: "stop", where: "Safety word", preview };
  }
  if (context.isCapturing) {
    return { kind: "capture", where: "To the game", line: draft.text, preview: "Taken just as you type it." };
  }
  const isAside = Boolean(context.conversation.prefix);
  const isSlashed = /^\/(?!\/)/.test(text) && !(isAside && text.startsWith("/me "));
  if (isSlashed && isAside) {
    const problem = "Commands go in the Story tab. To start with a slash here, type two.";
    return { ...asProse(text, draft, context), problem };
  }
  if (isSlashed) return asCommand(text.slice(1).trim(), context);
  if (draft.mode === "command") return asCommand(text, context);
  const intent = asProse(text.replace(/^\/\//, "/") || "…", draft, context);
  const length = text.length > POST_LIMIT * 0.9 ? [...text].length : 0;
  return { ...intent, length, isDoubtful: looksLikeCommand(text, context) };
}

/** Has `kind`, `where`, `preview` and `line`; and `problem` if it cannot be sent as it is. */
export function intentOf(draft, context) {
  const intent = read(draft, context);
  if (draft.text.length > LONGEST_LINE / 4 && new Blob([draft.text]).size > LONGEST_LINE) {
    const problem = "That is too long to send at once. Send it in parts.";
    return intent.kind === "stop" ? intent : { ...intent, problem };
  }
  return intent;
}
