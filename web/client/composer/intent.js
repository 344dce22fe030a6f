// What a draft means: the line to send, where it goes, and how it will begin.

import { isDrawing } from "../story/prose.js";

export const POST_LIMIT = 16_000;
const LONGEST_LINE = 256 * 1024;

const SAFETY_WORD = /^\s*(?:please,? )?[+@/]?stop(?:,? (?:please|now))*\s*[.!]*\s*$/i;
const LOGIN = /^(?<sign>\/?[+@]?)(?<verb>connect|create|login|password|con?|cr) +(?<rest>\S.*)$/i;
const WEBHOOK = /^\s*\/?[+@]?group[ /]+(?:discord|webhook) .*\/webhooks\//i;
const SMILEY = /^[:;]-?[()DPp3/|](?!\w)/;
const JOINS_THE_NAME = /^['’,]/;
const SIGIL = /^[:;>\\]/;
const SLASH_ME = /^\/me(?=[\s'’])\s*/i;
const ENDS_A_SENTENCE = /[.!?…"”]$/;
const PRIVATE = ["page", "p", "tell", "whisper", "wh", "pemit", "mail"];

const wordsIn = (text) => text.split(/\s+/);
const isCapitalised = (text) => /^\p{Lu}/u.test(text);

/** Whether the whole draft is a command that holds a password or a webhook. Such a draft is never stored. */
export function isLogin({ text, mode }) {
  if (WEBHOOK.test(text)) return true;
  const { sign, verb, rest } = text.trim().match(LOGIN)?.groups ?? {};
  if (!verb) return false;
  if (sign || mode === "command") return true;
  if (verb.toLowerCase() === "password") return rest.includes("=");
  const isTyped = !isCapitalised(verb) && !/[.?…]$/.test(rest);
  const { length } = wordsIn(rest);
  return /^["“\p{Lu}]/u.test(rest) ? isTyped || length <= 3 : isTyped && length === 2;
}

const posed = (me, text) => (JOINS_THE_NAME.test(text) ? me + text : `${me} ${text}`);
const isPose = (text) => /^[:;]/.test(text) && !SMILEY.test(text);
const remarked = (me, text) => (isPose(text) ? posed(me, text.slice(1).trim()) : `${me}: ${text}`);

function said(me, text) {
  if (isPose(text)) return remarked(me, text);
  return /^["“]/.test(text) ? `${me} says, ${text}` : `${me} says, "${text}"`;
}

function pose(text, { me, commands }) {
  if (SMILEY.test(text)) return { line: `say ${text}`, preview: said(me, text) };
  if (isPose(text)) return { line: text, preview: posed(me, text.slice(1).trim()) };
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

/** A password, or words for one person, which no conversation should be given by accident. */
function isMisplaced(text, { commands, names }) {
  if (isLogin({ text })) return true;
  const name = commandIn(text, [...commands, ...PRIVATE]);
  if (!name) return false;
  if (/^[+@]/.test(text)) return true;
  if (!PRIVATE.includes(name)) return false;
  if (/^\S+ [^=\n.!?]{0,60}=/.test(text)) return true;
  // "Tell Tobias that I came" is ordinary speech.
  if (text.startsWith("Tell ")) return false;
  const [, whom = ""] = wordsIn(text);
  return isCapitalised(whom) || names.some((known) => wordsIn(known)[0].toLowerCase() === whom && isCapitalised(known));
}

function looksLikeCommand(text, { commands, exits, isAsked }) {
  if (exits.includes(text.toLowerCase()) || exits.includes(text) || /^(ooc |>\S)/i.test(text)) return true;
  const name = commandIn(text, [...commands, "l"]);
  if (!name) return false;
  if (/^\S+ [^=\n.!?]{0,60}=/.test(text)) return true;
  if (name === "yes" || name === "no") return isAsked && /^(yes|no)( \d+)?$/i.test(text);
  const words = wordsIn(text);
  const isTerse = words.length <= 4 && !ENDS_A_SENTENCE.test(text);
  if (!isCapitalised(text)) return isTerse || ["say", "pose", "emit", "reply", "desc", "pub", "newbie"].includes(name);
  // Phones add the capital. "Goto Tavern" and "Roll 2d6" are commands, and "Look out" is not.
  const [, object = ""] = words;
  const isObject = !object || /^(\p{Lu}\p{L}|d?\d)/u.test(object) || exits.includes(object);
  return isTerse && name !== "tell" && (isObject || name === "goto" || name.includes(" "));
}

export function asCommand(text, { paragraphs, address }) {
  // A password must reach the game as it was typed, or it would not be known for one.
  const line = isLogin({ text, mode: "command" }) ? text : address(text);
  const intent = { kind: "command", where: "Command", line, preview: text };
  const takesParagraphs = /^[+@]?\p{Ll}/u.test(text) && commandIn(text.replace(/^(\S+ )\d+/, "$1#"), paragraphs);
  // The game posts any other line of several paragraphs to the room.
  if (text.includes("\n") && !SIGIL.test(text) && !takesParagraphs) {
    intent.problem = "Send one command at a time. To post these lines, choose Say or Pose.";
  }
  return intent;
}

const isAside = ({ kind }) => ["page", "channel"].includes(kind);

function asProse(text, { mode, to }, context) {
  const { me, conversation } = context;
  if (isAside(conversation)) {
    const where = conversation.kind === "page" ? `Page to ${conversation.name}` : `On ${conversation.name}`;
    return { kind: conversation.kind, where, line: conversation.prefix + text, preview: remarked(me, text) };
  }
  if (mode === "page") {
    const names = to.trim();
    const problem = !names || names.includes("=") ? "Say whom the page is for, by their whole name." : "";
    const where = names ? `Page to ${names}` : "Page";
    return { kind: "page", where, line: `page ${names}=${text}`, preview: remarked(me, text), problem };
  }
  const intent = toTheTable(text, mode, context);
  return { ...intent, line: context.address(intent.line) };
}

function toTheTable(text, mode, context) {
  const { me, room } = context;
  const where = `To ${room}`;
  if (mode === "ooc") {
    return { kind: "ooc", where: `${where}, OOC`, line: `ooc ${text}`, preview: `(${remarked(me, text)})` };
  }
  if (mode === "pose") return { kind: "room", where, ...pose(text, context) };
  return { kind: "room", where, line: `say ${text}`, preview: said(me, text) };
}

function read(draft, context) {
  const text = draft.text.trim();
  if (SAFETY_WORD.test(text)) {
    const what = context.conversation.kind === "scene" ? "this scene" : "everything";
    const preview = `Ends your part in ${what}, at once. To say it in the story, put it in quotes.`;
    return { kind: "stop", where: "Safety word", preview };
  }
  if (context.isCapturing) {
    return { kind: "capture", where: "To the game", line: draft.text, preview: "Taken just as you type it." };
  }
  const isChat = isAside(context.conversation);
  // A drawing keeps its first row's indent, and its slashes are strokes.
  const isPicture = !/^(\/?\p{L}{2}|[:;])/u.test(text) && isDrawing(text.split("\n\n")[0]);
  const isSlashed = !isPicture && /^\/(?!\/)/.test(text) && !SLASH_ME.test(text);
  if (isSlashed && isChat) {
    const problem = "Commands go in the Story tab. To start with a slash here, type two.";
    return { ...asProse(text, draft, context), problem };
  }
  if (isSlashed) return asCommand(text.slice(1).trim(), context);
  if (draft.mode === "command") return asCommand(text, context);
  const words = isPicture ? draft.text.replace(/^\s*\n/, "").trimEnd() : text.replace(SLASH_ME, ": ").replace(/^\/\//, "/");
  const intent = asProse(words || "…", draft, context);
  const length = text.length > POST_LIMIT * 0.9 ? [...text].length : 0;
  return { ...intent, length, isDoubtful: isMisplaced(text, context) || (!isChat && looksLikeCommand(text, context)) };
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
