// What a change to a panel means.

/** The panel after the splices of a Changed event. */
export function spliced(panel, splices) {
  const mended = { ...panel };
  for (const { field, at, drop, add } of splices) mended[field] = [...panel[field].slice(0, at), ...add, ...panel[field].slice(at + drop)];
  return mended;
}

/** If the game has begun to wait for the player. */
export function notifyOfTurn(game, name, event, before) {
  if (name === "Questions" && event.questions.length > (before?.questions.length ?? 0)) {
    game.notify("A question is waiting for you.");
  }
  // A slow scene's turns are told by its tab.
  if (game.panels.Viewing?.scene) return;
  if (name === "Fight" && event.is_your_move && !before?.is_your_move) game.notify("It is your move.");
  if (name === "Order" && event.yet_to_pose[0] === game.character && before?.yet_to_pose[0] !== game.character) {
    game.notify("It is your pose.");
  }
}
