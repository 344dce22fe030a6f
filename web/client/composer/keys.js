// What Tab and the arrows do in the box. Each returns the box's next state, or null to leave the
// key to the browser.

const MOST_CHOICES = 8;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function completions(before, { names, commands, isCommand }) {
  const matching = (typed, words) =>
    words.filter((word) => folded(word).startsWith(folded(typed)) && word !== typed);
  const command = isCommand && before.replace(/^\//, "");
  if (command && matching(command, commands).length) return [command, matching(command, commands)];
  const [word = ""] = before.match(/[\p{L}\p{M}][\p{L}\p{M}'’-]*$/u) ?? [];
  return [word, word.length > 1 ? matching(word, names) : []];
}

/** Offers each completion in turn. After the last, Tab leaves the box as it does anywhere. */
export function complete(text, caret, last, words) {
  let round = last?.text === text && last.caret === caret ? { ...last, index: last.index + 1 } : null;
  if (!round) {
    const [typed, choices] = completions(text.slice(0, caret), words);
    const [head, tail] = [text.slice(0, caret - typed.length), text.slice(caret)];
    round = { head, tail, choices: [...new Set(choices)].slice(0, MOST_CHOICES), index: 0 };
  }
  const choice = round.choices[round.index];
  if (!choice || /^\p{L}/u.test(round.tail)) return null;
  return { ...round, text: round.head + choice + round.tail, caret: round.head.length + choice.length };
}

/** Steps through what was sent. It starts only from an empty box, so it never replaces new words. */
export function recall(draft, caret, last, history, step) {
  const isBrowsing = last && history[last.index]?.text === draft.text && caret === draft.text.length;
  if (draft.text && !isBrowsing) return null;
  const { mode, to } = draft;
  const { index, blank } = isBrowsing ? last : { index: history.length, blank: { text: "", mode, to } };
  const next = index + step;
  if (next < 0 || next > history.length) return null;
  return { index: next, blank, draft: history[next] ?? blank };
}
