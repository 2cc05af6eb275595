// The tab's title, which tells a player who looks elsewhere that somebody waits for her.

/** `isAwaited` at the table on the screen; `waiting` counts what else does, but for challenges. */
const state = { waiting: 0, isAwaited: false, isChallenged: false };

/** @param {Partial<typeof state>} changes */
export function showInTitle(changes) {
  const { waiting, isAwaited, isChallenged } = Object.assign(state, changes);
  const signs = [(isAwaited || isChallenged) && "●", waiting && `(${waiting})`];
  document.title = [...signs, "Tavla"].filter(Boolean).join(" ");
}
