// Everything from the game goes into the page as text nodes, never as HTML.

const story = document.getElementById("story");
const composer = document.getElementById("composer");
const line = document.getElementById("line");
const send = document.getElementById("send");
const secret = Object.assign(document.createElement("input"), {
  type: "password",
  autocomplete: "current-password",
  ariaLabel: "Password",
  placeholder: "Password",
});

const LINK = /\bhttps?:\/\/[^\s<>"“”]+/giu;
const LARGEST_MESSAGE = 2_000_000;
const HOLDS_PASSWORD = /^\s*[+@]?(connect|create|password|login|con?|cr)\b/im;
let socket;
let lastSent = "";

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

// A sentence's own punctuation is no part of the link that it ends with.
function withoutPunctuation(url) {
  const count = (mark) => url.split(mark).length;
  const unopened = { ")": count(")") - count("("), "]": count("]") - count("[") };
  let end = url.length;
  while (".,;:!?'’…".includes(url[end - 1]) || unopened[url[end - 1]]-- > 0) end--;
  return url.slice(0, end);
}

function withLinks(text) {
  const parts = [];
  let done = 0;
  for (const match of text.matchAll(LINK)) {
    const url = withoutPunctuation(match[0]);
    const link = Object.assign(element("a", "", url), { href: url, target: "_blank", rel: "noreferrer" });
    parts.push(text.slice(done, match.index), link);
    done = match.index + url.length;
  }
  return [...parts, text.slice(done)];
}

// <bdi> keeps right-to-left prose from reordering the name or tag beside it.
function spans(list) {
  return list.map(([text, style]) =>
    style === "prose" ? element("bdi", "", ...withLinks(text)) : element("bdi", style, text));
}

function row(tag, cells) {
  return element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
}

const drawers = {
  post: (block) => element("p", `post ${block.kind} ${block.is_ic ? "ic" : "ooc"}`, ...spans(block.spans)),
  notice: (block) => element("p", `notice ${block.tone}`, ...spans(block.spans)),
  heading: (block) => element("h2", "", block.text),
  paragraph: (block) =>
    element("p", block.depth > 1 ? "paragraph deep" : "paragraph", block.bullet, ...spans(block.spans)),
  table: (block) =>
    element("table", "", ...(block.header.length ? [row("th", block.header)] : []),
      ...block.rows.map((cells) => row("td", cells))),
  verbatim: (block) => element("pre", "", block.text),
};

function show(blocks) {
  const wasAtEnd = story.scrollHeight - story.scrollTop - story.clientHeight < 80;
  for (const block of blocks) story.append(drawers[block.type](block));
  if (wasAtEnd) story.scrollTop = story.scrollHeight;
}

function warn(text) {
  show([{ type: "notice", tone: "refusal", spans: [[text, "plain"]] }]);
}

function hideTyping(hide) {
  const [from, to] = hide ? [line, secret] : [secret, line];
  if (!from.isConnected) return;
  from.replaceWith(to);
  to.focus();
}

function connect() {
  const address = new URL("socket", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  socket = new WebSocket(address);
  send.textContent = "Send";
  socket.onmessage = ({ data }) => {
    const [kind, blocks, mode] = JSON.parse(data);
    if (kind === "show") show(blocks);
    if (kind === "mode") hideTyping(mode.hide_typing);
  };
  socket.onclose = () => {
    hideTyping(false);
    send.textContent = "Reconnect";
    warn("The connection has closed. Press Reconnect, then log in again.");
  };
}

composer.addEventListener("submit", (event) => {
  event.preventDefault();
  // Whatever is in the box stays there until it can really be sent.
  if (socket.readyState > WebSocket.OPEN) return connect();
  if (socket.readyState !== WebSocket.OPEN) return;
  const box = secret.isConnected ? secret : line;
  const message = JSON.stringify(["text", [box.value.toWellFormed?.() ?? box.value], {}]);
  if (new Blob([message]).size > LARGEST_MESSAGE) {
    return warn(`That is ${[...box.value].length.toLocaleString("en")} characters: too many to send.`);
  }
  socket.send(message);
  if (box === line && !HOLDS_PASSWORD.test(line.value)) lastSent = line.value;
  box.value = "";
  box.focus();
  story.scrollTop = story.scrollHeight;
});

line.addEventListener("keydown", (event) => {
  // A refused post is never lost: Up brings it back.
  if (event.key === "ArrowUp" && !line.value) line.value = lastSent;
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  composer.requestSubmit();
});

connect();
