// A long stretch of entries comes into the page a little in each frame, so that no frame is late.

const CHARACTERS_A_FRAME = 2500;
// An entry costs about as much as this many characters, however short it is.
const LEAST = 60;

const weightOf = ({ spans = [] }) => spans.reduce((sum, [text]) => sum + text.length, LEAST);

/**
 * The part of entries[from..to] to draw now, as [start, end]. It grows from `last`, the keys of the first and
 * the last entry that were drawn before, and always holds the entry at `focus`.
 */
export function nextPart(entries, { from, to, focus, last }) {
  const [first, final] = last.map((key) => entries.findLastIndex((entry) => entry.key === key));
  const isKept = first >= 0 && first < to && final >= from;
  let start = Math.max(from, isKept ? Math.min(first, focus) : focus);
  let end = Math.min(to, (isKept ? Math.max(final, focus) : focus) + 1);
  // The first frame has the screen to fill.
  for (let room = CHARACTERS_A_FRAME * (isKept ? 1 : 2); room > 0 && (start > from || end < to); ) {
    if (end < to) room -= weightOf(entries[end++]);
    if (start > from) room -= weightOf(entries[--start]);
  }
  return [start, end];
}

const bottomOf = (node) => node.offsetTop + node.offsetHeight;

/** How many nodes come before the first that shows and ends below that height. */
export function countAbove(nodes, height) {
  let [low, high] = [0, nodes.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    let shown = middle;
    while (shown < high && !nodes[shown].offsetParent) shown++;
    if (shown < high && bottomOf(nodes[shown]) <= height) low = shown + 1;
    else high = middle;
  }
  while (low < nodes.length && !nodes[low].offsetParent) low++;
  return low;
}
